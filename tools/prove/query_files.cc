#include "tools/prove/query_files.h"

#include <ranges>
#include <set>

#include "engine/base/text.h"
#include "engine/plan/text/printer.h"
#include "engine/session/status.h"
#include "engine/sql/parsing/lexer.h"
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

void NoteDefinition(const Source& statement, std::vector<Definition>& definitions) {
  if (Lowercase(statement.text()).find("create") == std::string::npos) return;
  const sql::Statement parsed = sql::Parse(statement.text());
  const auto* view = std::get_if<sql::CreateView>(&parsed);
  const auto* table = std::get_if<sql::CreateTable>(&parsed);
  if (view == nullptr && table == nullptr) return;
  const std::string name = Lowercase((view != nullptr ? view->name : table->name).text);
  std::erase_if(definitions, [&](const Definition& older) { return older.name == name; });
  if (view != nullptr || table->query != nullptr)
    definitions.push_back({name, statement, view != nullptr});
}

// Those whose name is a word of the query, or of another one that it uses.
std::vector<Definition> UsedBy(const Source& query, const std::vector<Definition>& definitions) {
  std::set<std::string> words;
  const auto add_words = [&](const Source& source) {
    for (const sql::Token& token : sql::Tokenize(source.text()))
      words.insert(Lowercase(token.text));
  };
  std::vector<Definition> used;
  if (!definitions.empty()) add_words(query);
  for (const Definition& definition : std::views::reverse(definitions)) {
    if (!words.contains(definition.name)) continue;
    if (definition.is_view) add_words(definition.statement);
    used.insert(used.begin(), definition);
  }
  return used;
}

// The semicolon stands on a line of its own, in case the text ends in a comment.
std::string Terminated(std::string_view sql) {
  const std::string text(Trim(sql));
  return text + (text.ends_with(';') ? "\n" : "\n;\n");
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
  std::vector<Definition> definitions;
  const auto define = [&](const Source& statement, const auto& outcome) {
    if (outcome.ok() && !outcome->has_value()) NoteDefinition(statement, definitions);
    return outcome.status();
  };
  for (const std::string& schema : schemas_) tool_.ForEachOutcome(session, schema, define);
  if (tool_.exit_status() != status_before) return {};

  std::vector<ReadQuery> queries;
  tool_.ForEachOutcome(session, file, [&](const Source& statement, const auto& outcome) {
    if (!outcome.ok() && MayBeQuery(statement)) queries.push_back({statement, {}, &session});
    if (!outcome.ok() || !outcome->has_value()) return define(statement, outcome);
    Query query = **outcome;
    for (const auto& [name, table] : (*outcome)->tables.by_name)
      AddParents(session, table, query.tables);
    queries.push_back(
        {statement, std::move(query), &session,
         tool_.reads_plans() ? std::vector<Definition>() : UsedBy(statement, definitions)});
    return absl::OkStatus();
  });
  return queries;
}

std::string AsStatements(const ReadQuery& read, bool is_plan) {
  if (is_plan) return Prefixed("-- ", PrintTree(read.query->plan.root));
  std::string views;
  std::string drops;  // The other query may have other views of these names.
  for (const Definition& definition : read.definitions) {
    if (!definition.is_view) continue;
    views += Terminated(definition.statement.text());
    const sql::Statement view = sql::Parse(definition.statement.text());
    const Span name = std::get<sql::CreateView>(view).name.span;
    drops.insert(0, fmt::format("DROP VIEW {};\n", definition.statement.text().substr(
                                                       name.begin, name.end - name.begin)));
  }
  return views + Terminated(fuzz::SqlWithoutPaths(*read.query)) + drops;
}

std::string PlaceAsJson(const Place& place) {
  return fmt::format(R"("file": {}, "line": {})", JsonString(place.file), place.line);
}

}  // namespace qe::tools
