// With(d, ... Filter(p(c), Ref) ... Filter(q(c), Ref) ...)  =>  With(Filter(p OR q, d), the same)
//
// A row of a shared CTE that every reader rejects need not be there. Each column gets a conjunct of
// its own, so that pushdown can take it to its table.
#include <algorithm>
#include <map>

#include "engine/optimizer/analysis/disjunction.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/references.h"

namespace qe {
namespace {

// For each Ref to the With's rows, the Filter right above it, or else null.
std::vector<const Operator*> FiltersOfReaders(const Operator& with) {
  const auto is_reader = [&](const Operator& op) {
    return op.As<Ref>() != nullptr && op.As<Ref>()->name == with.As<With>()->name;
  };
  std::vector<const Operator*> filters;
  // An operator is visited just after its input.
  ForEachOperator(*with.input(1), [&](const Operator& op) {
    if (is_reader(op)) filters.push_back(nullptr);
    if (op.As<Filter>() != nullptr && is_reader(*op.input())) filters.back() = &op;
  });
  return filters;
}

// The filter's conjuncts that read only `column` of the definition, as they would read it there.
std::vector<ScalarExpr> TestsOn(const Column& column, const Operator& filter,
                                RuleContext& context) {
  std::vector<ProjectItem> renamed;
  for (const auto& [output, source] : filter.input()->As<Ref>()->items) {
    if (source == column) renamed.push_back({output, MakeColumnRef(source)});
  }
  std::vector<ScalarExpr> tests;
  for (const ScalarExpr& conjunct : ConjunctsOf(filter)) {
    const auto is_other = [&](const Column& read) {
      return std::ranges::count(renamed, read, &ProjectItem::output) == 0;
    };
    if (!ReadsColumns(conjunct) || AnyColumn(conjunct, is_other) || conjunct.has_subquery() ||
        !OuterReferences(*Filtered(filter.input(), {conjunct})).empty())
      continue;
    // In the reader's list, another conjunct may mask the error of 1 / x > 0.
    if (context.Guard("conjunct-cannot-fail", !FactsOf(conjunct, filter).can_fail, &conjunct))
      tests.push_back(Inlined(conjunct, renamed));
  }
  return tests;
}

OperatorPtr WithFilteredDefinitions(const OperatorPtr& op, RuleContext& context) {
  constexpr size_t kMostReaders = 32;
  if (op->As<With>() == nullptr) return op;
  const std::vector<const Operator*> filters = FiltersOfReaders(*op);
  std::vector<ScalarExpr> conjuncts;
  for (const Column& column : op->input(0)->columns()) {
    if (filters.size() > kMostReaders) break;
    Arms arms;
    bool all_test_it = true;
    for (const Operator* filter : filters) {
      std::vector<ScalarExpr> tests =
          filter != nullptr ? TestsOn(column, *filter, context) : std::vector<ScalarExpr>();
      all_test_it &= !tests.empty();
      if (!tests.empty() && std::ranges::count(arms, tests) == 0) arms.push_back(std::move(tests));
    }
    // A reader that does not test the column needs the rows that the others reject.
    if (!arms.empty() && context.Guard("every-reader", all_test_it, op.get()))
      std::ranges::move(SplitConjuncts(MakeDisjunction(arms, op->span())),
                        std::back_inserter(conjuncts));
  }
  const std::vector inputs = {Filtered(op->input(0), std::move(conjuncts)),
                              WithFilteredDefinitions(op->input(1), context)};
  return inputs == op->inputs() ? op : op->WithInputs(inputs);
}

void FilterIntoShared(const OperatorPtr& root, RuleContext& context) {
  context.Yield(WithFilteredDefinitions(root, context));
}

}  // namespace

Rule FilterIntoSharedRule() {
  return {"FilterIntoSharedRule", {"conjunct-cannot-fail", "every-reader"}, FilterIntoShared};
}

}  // namespace qe
