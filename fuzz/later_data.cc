#include "fuzz/later_data.h"

#include <algorithm>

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

}  // namespace

std::optional<std::string> CheckPlansOutliveData(const Query& query, OptimizerOptions options) {
  // Finding the premises plans the query dozens of times, so the search for join orders is short.
  constexpr size_t kShortSearch = 40;
  options.exploration_budget = std::min(options.exploration_budget, kShortSearch);
  const Query earlier = Earlier(query);
  for (const bool observes : {true, false}) {
    const absl::StatusOr<Query> saved = observes ? OptimizeToSave(earlier, {}, options)
                                                 : Optimize(*ForAnyData(earlier), {}, options);
    if (!saved.ok()) return "planning on fewer rows: " + std::string(saved.status().message());
    if (observes && !PremisesHold(*saved, query.tables)) continue;
    const auto wrong = Guarded(nullptr, [&] { return FindWrongAnswer(query, saved->plan.root); });
    if (wrong.ok() && !*wrong) continue;
    return fmt::format("a plan from {}: {}\n{}",
                       observes ? "fewer rows, whose premises hold" : "declared facts",
                       wrong.ok() ? **wrong : std::string(wrong.status().message()),
                       observes ? PrintQuery(*saved) : PrintTree(saved->plan.root));
  }
  return std::nullopt;
}

}  // namespace qe::fuzz
