#include "fuzz/reduce/reducer.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/session/script.h"
#include "engine/sql/formatter.h"
#include "engine/sql/parser.h"
#include "fuzz/reduce/editor.h"

namespace qe::fuzz {
namespace {

using Script = std::vector<sql::Statement>;

// From the table, and from every INSERT into it.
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

void ShrinkTable(size_t statement, Editor& editor) {
  // Not kept in a variable: replacing the whole script moves it.
  const auto table = [&]() -> sql::CreateTable& {
    return std::get<sql::CreateTable>(editor.script()[statement]);
  };
  editor.TryRemoving(table().keys);
  if (table().query != nullptr) ShrinkSelect(Unshared(table().query), editor);
  for (size_t ordinal = table().columns.size(); ordinal-- > 0;) {
    if (table().columns.size() > 1 &&
        editor.TryReplace(editor.script(), WithoutColumn(editor.script(), statement, ordinal)))
      continue;
    editor.TryReplace(table().columns[ordinal].not_null, false);
    editor.TryReplace(table().columns[ordinal].type, kBigint);
  }
}

template <typename T, typename Visit>
void ForEach(Script& script, Visit visit) {
  for (sql::Statement& statement : script) {
    if (auto* found = std::get_if<T>(&statement)) visit(*found);
  }
}

// Rows before queries, and both before cells: each makes the later tries fewer and faster.
void Round(Editor& editor) {
  Script& script = editor.script();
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
    if (std::holds_alternative<sql::CreateTable>(script[i])) ShrinkTable(i, editor);
  }
  ForEach<sql::Insert>(script, [&](sql::Insert& insert) { ShrinkSelect(insert.query, editor); });
}

}  // namespace

Editor::Editor(Script script, Predicate is_interesting)
    : script_(std::move(script)),
      is_interesting_(is_interesting),
      text_(Joined(script_, "", sql::FormatStatement)) {}

bool Editor::Accepts() {
  std::string text = Joined(script_, "", sql::FormatStatement);
  if (text.size() >= text_.size() || !tried_.insert(std::hash<std::string>()(text)).second ||
      !is_interesting_(text))
    return false;
  text_ = std::move(text);
  return true;
}

std::string Reduce(const std::string& file, std::string_view script, Predicate is_interesting) {
  Script statements;
  for (const Source& statement : SplitScript(file, script)) {
    try {
      statements.push_back(sql::Parse(statement.text()));
    } catch (const Error& error) {
      throw error.In(statement);
    }
  }
  Editor editor(std::move(statements), is_interesting);
  if (!is_interesting(editor.text())) {
    Fail(ErrorCategory::kInput, std::nullopt,
         "the failure is gone once the script is formatted, so it cannot be reduced");
  }
  for (size_t before = SIZE_MAX; editor.text().size() < before;) {
    before = editor.text().size();
    Round(editor);
  }
  return editor.text();
}

}  // namespace qe::fuzz
