#include "prover/rule_proofs.h"

#include <algorithm>
#include <set>

#include "prover/new_columns.h"

#include "engine/optimizer/optimizer.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/references.h"

namespace qe::prover {
namespace {

// Makes whole queries of the two sides of an application. A part of a plan may read a CTE, the
// round before of a recursion, or the row of an outer query. The first gets its definition, and the
// others become tables that may hold anything.
class Closure {
 public:
  Closure(OperatorPtr before, OperatorPtr after, const Tables& tables)
      : plans_{std::move(before), std::move(after)} {
    BindOuterColumns();
    while (const std::optional<Ref> ref = FindFreeRef()) {
      const OperatorPtr rows = ref->definition != nullptr ? ref->definition : AnyRowsFor(*ref);
      for (OperatorPtr& plan : plans_) plan = MakeOperator(With{ref->name}, {rows, plan}, {});
      BindOuterColumns();
    }
    for (const OperatorPtr& plan : plans_) {
      ForEachOperator(*plan, [&](const Operator& op) {
        const auto* scan = op.As<Scan>();
        if (scan == nullptr) return;
        const auto given = tables.by_name.find(scan->table->name);
        tables_.by_name.emplace(
            scan->table->name, given != tables.by_name.end() ? given->second : Table(*scan->table));
      });
    }
  }

  Question Ask(Sameness sameness) const { return {plans_[0], plans_[1], tables_, sameness}; }

 private:
  OperatorPtr AnyRows(const std::string& name, const std::vector<Column>& columns) {
    TableSchema schema{name};
    Scan scan{nullptr, name};
    Project as_wanted;
    for (const Column& column : columns) {
      std::string own = column.name();
      while (std::ranges::count(schema.columns, own, &ColumnDefinition::name) > 0) own += '_';
      scan.ordinals.push_back(schema.columns.size());
      schema.columns.push_back({own, column.type()});
      scan.columns.push_back(mint_.New(own, column.type(), name));
      as_wanted.items.push_back({column, MakeColumnRef(scan.columns.back())});
    }
    schema.trusted.emplace();
    scan.table = Table(schema).schema();
    return MakeOperator(std::move(as_wanted), {MakeOperator(std::move(scan), {}, {})}, {});
  }

  OperatorPtr AnyRowsFor(const Ref& free) {
    std::vector<Column> sources;
    for (const OperatorPtr& plan : plans_) {
      ForEachOperator(*plan, [&](const Operator& op) {
        if (op.As<Ref>() == nullptr || op.As<Ref>()->name != free.name) return;
        for (const Ref::Item& item : op.As<Ref>()->items) {
          if (std::ranges::count(sources, item.source) == 0) sources.push_back(item.source);
        }
      });
    }
    if (sources.empty()) sources.push_back(mint_.New("unread", kBigint));
    return AnyRows("last round of " + free.name, sources);
  }

  std::optional<Ref> FindFreeRef() const {
    std::optional<Ref> found;
    for (const OperatorPtr& plan : plans_) {
      std::set<std::string> defined;
      ForEachOperator(*plan, [&](const Operator& op) {
        if (const auto* with = op.As<With>()) defined.insert(with->name);
        if (const auto* recursive = op.As<Recursive>()) defined.insert(recursive->name);
      });
      ForEachOperator(*plan, [&](const Operator& op) {
        if (const auto* ref = op.As<Ref>(); ref != nullptr && !defined.contains(ref->name))
          found = *ref;
      });
    }
    return found;
  }

  // Runs each plan once for each row of a table that has the outer columns.
  void BindOuterColumns() {
    std::vector<Column> outer;
    Correlation correlation;
    for (OperatorPtr& plan : plans_) {
      plan = MapOuterReferences(plan, [](const expr::ColumnRef& ref) {
        return expr::ColumnRef{ref.column, std::min(ref.outer_depth, 1)};
      });
      for (const expr::ColumnRef& ref : OuterReferences(*plan)) {
        if (std::ranges::count(outer, ref.column) > 0) continue;
        outer.push_back(ref.column);
        correlation.push_back(ref);
      }
    }
    if (outer.empty()) return;
    const OperatorPtr rows = AnyRows(fmt::format("outer row {}", ++outer_tables_), outer);
    std::vector<Column> columns;
    for (const Column& column : plans_[0]->columns())
      columns.push_back(mint_.New(column.name(), column.type()));
    for (OperatorPtr& plan : plans_) {
      const SubplanPtr subplan = MakeSubplan({SubqueryKind::kRows, plan, correlation});
      plan = MakeOperator(Lateral{MakeSubquery({subplan, false}, std::nullopt, {}), columns, false},
                          {rows}, {});
    }
  }

  std::array<OperatorPtr, 2> plans_;
  Tables tables_;
  NewColumns mint_{NewColumns::Purpose::kClosing};
  size_t outer_tables_ = 0;
};

// The applications, and after them the bound plan with the best one.
std::vector<Application> StepsOf(const OperatorPtr& bound, const OptimizerOptions& options) {
  Journal journal{.detailed = true};
  const OperatorPtr best = Optimizer(bound, options, &journal).best();
  journal.applications.push_back({.before = bound, .after = best});
  return std::move(journal.applications);
}

Premises PremisesOfSteps(const OperatorPtr& bound, const OptimizerOptions& options) {
  return FindPremises(bound, [&](const OperatorPtr& root) {
    std::vector<OperatorPtr> plans;
    for (const Application& step : StepsOf(root, options)) plans.push_back(step.after);
    return plans;
  });
}

}  // namespace

void ProveRules(const Query& query, const OptimizerOptions& options, const Effort& effort,
                absl::FunctionRef<void(const RuleProof&)> report) {
  const OperatorPtr& bound = query.WithoutExplain();
  const std::vector<Application> steps = StepsOf(bound, options);
  std::optional<Premises> premises;
  if (steps.size() == 1) return;
  for (size_t i = 0; i < steps.size(); ++i) {
    const auto& [rule, stage, before, after] = steps[i];
    const bool is_whole = i + 1 == steps.size();
    Question question = Closure(before, WithColumnsOf(*before, after), query.tables)
                            .Ask(IsPinned(before->order()) && !is_whole ? Sameness::kSequence
                                                                        : Sameness::kAsPromised);
    RuleProof proof{is_whole ? 0 : i + 1, rule, question.first, question.second,
                    Decide(question, effort)};
    if (proof.verdict.kind != Verdict::Kind::kBounded) {
      if (!premises) premises = PremisesOfSteps(bound, options);
      for (const auto& [name, facts] : *premises) {
        if (question.tables.by_name.contains(name)) question.facts[name] = facts;
      }
      if (!question.facts.empty()) proof.verdict = Decide(question, effort);
      proof.premises = std::move(question.facts);
    }
    report(proof);
  }
}

}  // namespace qe::prover
