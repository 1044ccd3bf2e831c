#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/session/script.h"
#include "engine/sql/parsing/formatter.h"
#include "engine/sql/parsing/parser.h"
#include "fuzz/reduce/query_edits.h"

namespace qe::fuzz {
namespace {

using Script = std::vector<sql::Statement>;

// Removes a column from the table, and from every INSERT into it.
Script WithoutColumn(Script script, size_t statement, size_t ordinal) {
  auto& table = std::get<sql::CreateTable>(script[statement]);
  const sql::Name column = table.columns[ordinal].name;
  const auto is_column = [&](const sql::Name& name) {
    return EqualsIgnoringCase(name.text, column.text);
  };
  table.columns.erase(table.columns.begin() + ordinal);
  for (sql::Statement& other : script) {
    auto* insert = std::get_if<sql::Insert>(&other);
    if (insert == nullptr || !EqualsIgnoringCase(insert->table.text, table.name.text)) continue;
    const size_t place =
        insert->columns.empty()
            ? ordinal
            : std::ranges::find_if(insert->columns, is_column) - insert->columns.begin();
    std::erase_if(insert->columns, is_column);
    for (sql::ValuesRow& row : insert->query.rows) {
      if (place < row.cells.size()) row.cells.erase(row.cells.begin() + place);
    }
  }
  return script;
}

void ShrinkTable(Script& script, size_t statement, Editor& editor) {
  // The table is looked up each time, since replacing the whole script moves it.
  const auto table = [&]() -> sql::CreateTable& {
    return std::get<sql::CreateTable>(script[statement]);
  };
  editor.TryRemoving(table().foreign_keys);
  editor.TryRemoving(table().checks);
  editor.TryRemoving(table().keys);
  if (table().query != nullptr) ShrinkSelect(Unshared(table().query), editor);
  for (size_t ordinal = table().columns.size(); ordinal-- > 0;) {
    if (table().columns.size() > 1 &&
        editor.TryReplace(script, WithoutColumn(script, statement, ordinal)))
      continue;
    editor.TryReplace(table().columns[ordinal].not_null, false);
    editor.TryReplace(table().columns[ordinal].default_value, {});
    editor.TryReplace(table().columns[ordinal].type, kBigint);
  }
}

// Rows before queries, and both before cells: each makes the later tries fewer and faster.
void Round(Script& script, Editor& editor) {
  editor.TryRemoving(script, 1);
  ForEach<sql::Insert>(script,
                       [&](sql::Insert& insert) { editor.TryRemoving(insert.query.rows, 1); });
  ForEach<sql::Select>(script, [&](sql::Select& select) { ShrinkSelect(select, editor); });
  ForEach<sql::Prepare>(
      script, [&](sql::Prepare& prepare) { ShrinkSelect(Unshared(prepare.query), editor); });
  ForEach<sql::Delete>(script, [&](sql::Delete& statement) {
    if (statement.where) ShrinkExpr(*statement.where, editor);
  });
  ForEach<sql::CreateView>(
      script, [&](sql::CreateView& view) { ShrinkSelect(Unshared(view.query), editor); });
  for (size_t i = 0; i < script.size(); ++i) {
    if (std::holds_alternative<sql::CreateTable>(script[i])) ShrinkTable(script, i, editor);
  }
  ForEach<sql::Insert>(script, [&](sql::Insert& insert) { ShrinkSelect(insert.query, editor); });
}

}  // namespace

std::string ReduceSql(const std::string& file, std::string_view script, Predicate is_interesting) {
  Script statements;
  for (const Source& statement : SplitScript(file, script)) {
    try {
      statements.push_back(sql::Parse(statement.text()));
    } catch (const Error& error) {
      throw error.In(statement);
    }
  }
  Editor editor([&] { return Draft{Joined(statements, "", sql::FormatStatement)}; },
                is_interesting);
  return editor.Repeat([&] { Round(statements, editor); });
}

}  // namespace qe::fuzz
