#include "fuzz/later_data.h"

#include <algorithm>
#include <set>

#include "engine/optimizer/optimizer.h"
#include "engine/plan/text/printer.h"
#include "engine/session/planning.h"
#include "engine/session/status.h"
#include "engine/storage/fact_check.h"
#include "engine/verify/mismatch.h"
#include "fuzz/generator/databases.h"

namespace qe::fuzz {
namespace {

OperatorPtr Over(const OperatorPtr& root, const Tables& tables) {
  return WithTables(
      root, [&](const TableSchema& table) { return tables.by_name.at(table.name).schema(); });
}

// The query as it was when each table had only its first few rows.
Query Earlier(const Query& query) {
  Database database = RowsIn(query.tables);
  size_t turn = query.source.text().size();
  for (TableRows& table : database) table.rows.resize(std::min(table.rows.size(), turn++ % 4));
  Query earlier = query;
  earlier.tables = TablesOf(database);
  earlier.plan.root = Over(query.plan.root, earlier.tables);
  return earlier;
}

bool PremisesHold(const Query& saved, const Tables& tables) {
  return std::ranges::all_of(tables.by_name, [&](const auto& entry) {
    const Table& table = entry.second;
    return std::ranges::none_of(saved.PremisesOn(*table.schema()), [&](const ObservedFact& fact) {
      return FindBreach(table, fact).has_value();
    });
  });
}

std::optional<std::string> FindWrongAnswer(const Query& query, const OperatorPtr& saved) {
  const auto outcome_of = [&](const Operator& plan) {
    return OutcomeOf([&] { return Interpret(plan, query.tables); });
  };
  const Outcome expected = outcome_of(*query.plan.root);
  const Outcome actual = outcome_of(*Over(saved, query.tables));
  return CompareOutcomes(expected, actual, [&](const Rows& rows) {
    const auto run = [&](const Operator& plan) { return RowsOf(Interpret(plan, query.tables)); };
    return Contract(query.plan.root, std::get<Rows>(expected), run).FindBreach(rows);
  });
}

// Plans `planned`, and runs the plan on the rows of `query`.
std::optional<std::string> FindLaterFault(const Query& query, const Query& planned, bool observes,
                                          const OptimizerOptions& options) {
  const absl::StatusOr<Query> saved =
      observes ? OptimizeToSave(planned, {}, options) : Optimize(planned, {}, options);
  if (!saved.ok()) return "planning on fewer rows: " + std::string(saved.status().message()) + '\n';
  if (observes && !PremisesHold(*saved, query.tables)) return std::nullopt;
  const auto wrong = Guarded(nullptr, [&] { return FindWrongAnswer(query, saved->plan.root); });
  if (wrong.ok() && !*wrong) return std::nullopt;
  return fmt::format("a plan from {}: {}\n{}",
                     observes ? "fewer rows, whose premises hold" : "declared facts",
                     wrong.ok() ? **wrong : std::string(wrong.status().message()),
                     observes ? PrintQuery(*saved) : PrintTree(saved->plan.root));
}

// A line for each rule without which `fails` no longer holds. One of them is at fault, and the
// others lead to it, or make its plan the cheapest.
std::string SuspectedRules(const Query& planned, const OptimizerOptions& options,
                           absl::FunctionRef<bool(const OptimizerOptions&)> fails) {
  Journal journal;
  Guarded(nullptr, [&] { Optimizer(planned.plan.root, options, &journal).best(); }).IgnoreError();
  std::set<std::string_view> tried;
  std::string lines;
  for (const Application& application : journal.applications) {
    if (!tried.insert(application.rule).second) continue;
    OptimizerOptions without = options;
    without.disabled_rules.emplace_back(application.rule);
    if (!fails(without)) lines += fmt::format("right without {}\n", application.rule);
  }
  return lines;
}

}  // namespace

std::optional<std::string> CheckPlansOutliveData(const Query& query, OptimizerOptions options) {
  // Finding the premises plans the query dozens of times, so the search for join orders is short.
  constexpr size_t kShortSearch = 40;
  options.exploration_budget = std::min(options.exploration_budget, kShortSearch);
  const Query earlier = Earlier(query);
  for (const bool observes : {true, false}) {
    const Query planned = observes ? earlier : *ForAnyData(earlier);
    const auto fault_under = [&](const OptimizerOptions& some) {
      return FindLaterFault(query, planned, observes, some);
    };
    if (const std::optional<std::string> fault = fault_under(options)) {
      const auto fails = [&](const OptimizerOptions& some) {
        return fault_under(some).has_value();
      };
      return *fault + SuspectedRules(planned, options, fails);
    }
  }
  return std::nullopt;
}

}  // namespace qe::fuzz
