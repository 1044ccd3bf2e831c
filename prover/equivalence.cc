#include "prover/equivalence.h"

#include <algorithm>
#include <set>

#include "prover/clock.h"
#include "prover/comparable_plans.h"
#include "prover/plan_identity.h"

#include "engine/base/text.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/text/printer.h"

namespace qe::prover {
namespace {

bool IsDefinedAlike(const TableSchema& a, const TableSchema& b) {
  const auto of_column = [](const ColumnDefinition& column) {
    return std::tie(column.name, column.type, column.not_null);
  };
  const auto of_key = [](const ForeignKey& key) {
    return std::tie(key.columns, key.parent, key.parent_columns);
  };
  return std::ranges::equal(a.columns, b.columns, {}, of_column, of_column) &&
         std::ranges::equal(a.foreign_keys, b.foreign_keys, {}, of_key, of_key) &&
         a.unique_keys == b.unique_keys && a.checks == b.checks;
}

// A name stands for one table in both queries, so it must not mean two things.
Tables TablesOfBoth(const Query& first, const Query& second) {
  Tables tables = first.tables;
  for (const auto& [name, table] : second.tables.by_name) {
    const auto [known, is_new] = tables.by_name.emplace(name, table);
    if (is_new) continue;
    if (first.paths.contains(name) && second.paths.contains(name) &&
        first.paths.at(name).identity() != second.paths.at(name).identity()) {
      throw Error(
          ErrorCategory::kInput,
          fmt::format(
              "the two queries read table '{}' from different files, or with different options",
              name),
          std::nullopt, "give each a name of its own with --table");
    }
    if (!IsDefinedAlike(*known->second.schema(), *table.schema()))
      Fail(ErrorCategory::kInput, std::nullopt, "the two queries define table '{}' differently",
           name);
  }
  return tables;
}

// The plans that the optimizer can make of `root` with no observed fact, and `root` itself.
std::set<size_t> FormsOf(const OperatorPtr& root, Stage stage, PlanIdentities& identities) {
  const OperatorPtr for_any_data = TrustingOnly(root, {});
  std::set<size_t> forms = {identities.Of(*for_any_data)};
  if (stage != Stage::kBound) return forms;
  const Optimizer optimizer(for_any_data, {});
  forms.insert({identities.Of(*optimizer.rewritten()), identities.Of(*optimizer.best())});
  for (const OperatorPtr& plan : optimizer.AllAlternatives().plans)
    forms.insert(identities.Of(*plan));
  return forms;
}

bool ComeToOnePlan(const Question& question, Stage first, Stage second) {
  if (PrintTree(question.first) == PrintTree(question.second)) return true;
  PlanIdentities identities;
  const std::set<size_t> forms = FormsOf(question.first, first, identities);
  return std::ranges::any_of(FormsOf(question.second, second, identities),
                             [&](size_t form) { return forms.contains(form); });
}

}  // namespace

Verdict CompareQueries(const Query& first, const Query& second, const Effort& effort,
                       bool counts_errors) {
  const OperatorPtr& a = first.WithoutExplain();
  const OperatorPtr& b = second.WithoutExplain();
  const std::optional<std::vector<DataType>> types = CommonTypes(*a, *b);
  if (!types) {
    const auto types_of = [](const Operator& plan) {
      return Joined(plan.columns(), ", ",
                    [](const Column& column) { return NameOf(column.type()); });
    };
    return {.kind = Verdict::Kind::kDiffer,
            .reason = fmt::format("the first gives ({}), and the second ({})", types_of(*a),
                                  types_of(*b))};
  }
  Question question{.first = MadeComparable(a, *types),
                    .second = MadeComparable(b, *types),
                    .tables = TablesOfBoth(first, second),
                    .counts_errors = counts_errors,
                    .allows_any_tie = true};

  OpenTheClock(question);

  // A proof rests on the optimizer's rules, so random rows get their chance to contradict it.
  const bool is_proved = ComeToOnePlan(question, first.plan.stage, second.plan.stage);
  constexpr size_t kTriesOfProof = 200;
  const Effort spot_check{.tries = std::min(effort.tries, kTriesOfProof), .seed = effort.seed};
  Verdict verdict = Decide(question, is_proved ? spot_check : effort);
  if (!verdict.counterexample) return is_proved ? Verdict{Verdict::Kind::kProved} : verdict;
  if (verdict.counterexample->is_of_error) {
    // Two different answers say more than an overflow does.
    question.counts_errors = false;
    Verdict of_rows = Decide(question, effort);
    verdict.bound = of_rows.bound;
    if (of_rows.counterexample) verdict = std::move(of_rows);
  }
  ReadTheClock(*verdict.counterexample);
  return verdict;
}

}  // namespace qe::prover
