// qe-equiv: a counterexample to "these two queries are the same".
#include <algorithm>

#include "engine/base/text.h"
#include "engine/session/status.h"
#include "fuzz/equivalence.h"
#include "fuzz/reduce/table_script.h"
#include "tools/shared/stage_tool.h"

namespace qe::tools {
namespace {

// A DECIMAL's precision changes no value.
std::string ColumnTypes(const Query& query) {
  return Joined(query.plan.root->columns(), ", ", [](const Column& column) {
    const DataType type = column.type();
    return type.kind == TypeKind::kDecimal ? fmt::format("DECIMAL with scale {}", type.scale)
                                           : NameOf(type);
  });
}

std::string Statement(const Query& query) {
  const std::string text(Trim(fuzz::SqlWithoutPaths(query)));
  // On a line of its own, in case the query ends in a comment.
  return text + (text.ends_with(';') ? "\n" : "\n;\n");
}

int Compare(const Query& first, const Query& second, size_t tries, size_t seed) {
  if (ColumnTypes(first) != ColumnTypes(second)) {
    fmt::print(
        "-- The queries differ on every database. The first gives ({}), and the second ({}).\n",
        ColumnTypes(first), ColumnTypes(second));
    return kMismatch;
  }
  const auto [found, compared, never_filled] = fuzz::FindCounterexample(first, second, tries, seed);
  if (compared == 0) {
    Fail(ErrorCategory::kInput, std::nullopt,
         "the queries raise an error on every database tried, so no answers were compared");
  }
  if (!found && tries > 0 && !never_filled.empty()) {
    throw Error(ErrorCategory::kInput,
                fmt::format("no row that was tried keeps the constraints of table '{}'",
                            *never_filled.begin()),
                std::nullopt, "INSERT a row that does");
  }
  if (!found) {
    fmt::print(
        "No difference on {} small databases. That is no proof that the queries are the same.\n",
        compared);
    return kSuccess;
  }
  fmt::print("-- The queries differ on this database.\n{}", fuzz::TablesScript(found->tables));
  fmt::print("{}{}-- Only in the first answer (-), and only in the second (+):\n{}",
             Statement(first), Statement(second), Prefixed("-- ", found->diff));
  return kMismatch;
}

// A database must also have the tables that those of the query refer to.
absl::Status AddParents(Session& session, const Table& child, Tables& tables) {
  for (const ForeignKey& key : child.schema()->foreign_keys) {
    if (tables.by_name.contains(key.parent)) continue;
    const auto scan = session.BindOrApply({"<parent>", "FROM " + Quote(key.parent, '"')});
    if (!scan.ok()) return scan.status();
    const Table& parent = tables.by_name.insert(*(*scan)->tables.by_name.begin()).first->second;
    if (absl::Status added = AddParents(session, parent, tables); !added.ok()) return added;
  }
  return absl::OkStatus();
}

int Main(int argc, char** argv) {
  StageTool tool("qe-equiv",
                 "Searches for a small database on which two queries differ. The input holds table "
                 "definitions and the two queries.",
                 "  qe-equiv pair.sql\n"
                 "  qe-equiv --tries 100000 pair.sql > counterexample.sql");
  size_t tries = 9'999;
  size_t seed = 0;
  tool.command_line().AddNumber("--tries", "Random databases, before the given one; default 9999",
                                0, UINT32_MAX, tries);
  tool.command_line().AddNumber("--seed", "For other random databases; default 0", 0, SIZE_MAX,
                                seed);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;
  if (tool.reads_plans()) return tool.command_line().RefuseUsage("the input must be SQL");

  std::vector<Query> queries;
  const int status = tool.ForEachQuery([&](Session& session, const Query& query) {
    queries.push_back(query.WithPlan({query.WithoutExplain()}));
    absl::Status added;
    for (const auto& [name, table] : query.tables.by_name)
      added.Update(AddParents(session, table, queries.back().tables));
    return added;
  });
  if (status != kSuccess) return status;
  if (queries.size() != 2) {
    fmt::print(stderr, "qe-equiv: input error: expected two queries, found {}\n", queries.size());
    return kFailure;
  }
  const absl::StatusOr<int> compared =
      Guarded(nullptr, [&] { return Compare(queries[0], queries[1], tries, seed); });
  return compared.ok() ? *compared : ReportFailure("qe-equiv", compared.status());
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
