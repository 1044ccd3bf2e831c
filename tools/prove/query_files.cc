#include "tools/prove/query_files.h"

#include "engine/base/text.h"
#include "engine/plan/text/printer.h"
#include "engine/session/status.h"
#include "engine/sql/parsing/parser.h"
#include "fuzz/reduce/table_script.h"

namespace qe::tools {
namespace {

// A plan does not bring the parents that it does not read, and then their keys are left aside.
void AddParents(Session& session, const Table& child, Tables& tables) {
  for (const ForeignKey& key : child.schema()->foreign_keys) {
    if (tables.by_name.contains(key.parent)) continue;
    const auto scan = session.BindOrApply({"<parent>", "FROM " + Quote(key.parent, '"')});
    if (!scan.ok()) continue;
    AddParents(session, tables.by_name.insert(*(*scan)->tables.by_name.begin()).first->second,
               tables);
  }
}

// A statement that does not even parse is taken for a query, and so keeps its place in a pair.
bool MayBeQuery(const Source& statement) {
  const absl::StatusOr<bool> is_query = Guarded(
      nullptr, [&] { return std::holds_alternative<sql::Select>(sql::Parse(statement.text())); });
  return is_query.value_or(true);
}

}  // namespace

QueryFiles::QueryFiles(StageTool& tool) : tool_(tool) {
  tool.session_options().allow_repeated_output_names = true;
  tool.command_line().AddOption("--schema", "FILE", "Statements to run first; repeatable",
                                [this](const std::string& path) { schemas_.push_back(path); });
}

std::vector<ReadQuery> QueryFiles::Read(const std::optional<std::string>& file) {
  Session& session = sessions_.emplace_back(tool_.session_options());
  if (!tool_.AddTablesTo(session)) return {};
  const int status_before = tool_.exit_status();
  for (const std::string& schema : schemas_)
    tool_.ForEachOutcome(session, schema,
                         [](const Source&, const auto& outcome) { return outcome.status(); });
  if (tool_.exit_status() != status_before) return {};

  std::vector<ReadQuery> queries;
  tool_.ForEachOutcome(session, file, [&](const Source& statement, const auto& outcome) {
    if (!outcome.ok() && MayBeQuery(statement)) queries.push_back({statement, {}, &session});
    if (!outcome.ok() || !outcome->has_value()) return outcome.status();
    Query query = **outcome;
    for (const auto& [name, table] : (*outcome)->tables.by_name)
      AddParents(session, table, query.tables);
    queries.push_back({statement, std::move(query), &session});
    return absl::OkStatus();
  });
  return queries;
}

std::string AsStatement(const Query& query, bool is_plan) {
  if (is_plan) return Prefixed("-- ", PrintTree(query.plan.root));
  const std::string text(Trim(fuzz::SqlWithoutPaths(query)));
  // On a line of its own, in case the query ends in a comment.
  return text + (text.ends_with(';') ? "\n" : "\n;\n");
}

std::string PlaceAsJson(const Place& place) {
  return fmt::format(R"("file": {}, "line": {})", JsonString(place.file), place.line);
}

}  // namespace qe::tools
