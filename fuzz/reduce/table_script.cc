#include "fuzz/reduce/table_script.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/text/notation.h"
#include "engine/sql/parsing/lexer.h"
#include "engine/types/value_text.h"

namespace qe::fuzz {
namespace {

// For a cell, where text may stand for a date, timestamp or interval.
std::string SqlLiteral(const Value& value, DataType type) {
  if (type == kVarchar && !value.is_null()) return Quote(value.string(), '\'');
  const std::string cell = PrintCell(value, type.Computed());
  return type == kDouble && !value.is_null() && !std::isfinite(value.real())
             ? fmt::format("CAST({} AS DOUBLE)", cell)
             : cell;
}

// Quotes the name only if it needs quotes.
std::string SqlName(const std::string& name) {
  const bool plain = !name.empty() && IsNameStart(name[0]) &&
                     std::ranges::all_of(name, IsNamePart) && !sql::IsReserved(name);
  return plain ? name : Quote(name, '"');
}

// A foreign key is left out unless its parent is among `tables`.
std::string TableScript(const Table& table, const Tables& tables) {
  const TableSchema& schema = *table.schema();
  const std::vector<ColumnDefinition>& columns = schema.columns;
  // Quoted, a column called "unique" or "constraint" cannot start a constraint.
  const auto declared = [&](size_t i) {
    const std::string lower = Lowercase(columns[i].name);
    return lower == "unique" || lower == "constraint" ? Quote(columns[i].name, '"')
                                                      : SqlName(columns[i].name);
  };
  std::vector<std::string> elements(columns.size());
  for (size_t i = 0; i < columns.size(); ++i) {
    elements[i] = fmt::format("{} {}{}", declared(i), NameOf(columns[i].type),
                              columns[i].not_null ? " NOT NULL" : "");
    if (!columns[i].default_sql.empty()) elements[i] += " DEFAULT (" + columns[i].default_sql + ')';
  }
  for (size_t key = 0; key < schema.unique_keys.size(); ++key) {
    elements.push_back(fmt::format("{} ({})", schema.primary_key == key ? "PRIMARY KEY" : "UNIQUE",
                                   Joined(schema.unique_keys[key], ", ", declared)));
  }
  for (const ForeignKey& key : schema.foreign_keys) {
    if (!tables.by_name.contains(key.parent)) continue;
    elements.push_back(fmt::format("FOREIGN KEY ({}) REFERENCES {} ({})",
                                   Joined(key.columns, ", ", declared), SqlName(key.parent),
                                   Joined(key.parent_columns, ", ", SqlName)));
  }
  for (const std::string& check : schema.checks) elements.push_back("CHECK (" + check + ')');
  std::string text =
      fmt::format("CREATE TABLE {} ({});\n", SqlName(schema.name), Joined(elements, ", "));

  std::vector<std::string> rows;
  table.ForEachRow([&](const std::vector<Value>& row) {
    size_t i = 0;
    const auto literal = [&](const Value& value) { return SqlLiteral(value, columns[i++].type); };
    rows.push_back('(' + Joined(row, ", ", literal) + ')');
    return true;
  });
  return rows.empty() ? text
                      : text + fmt::format("INSERT INTO {} VALUES\n  {};\n", SqlName(schema.name),
                                           Joined(rows, ",\n  "));
}

bool StartsAlias(const sql::Token& token) {
  return token.kind == sql::TokenKind::kQuotedName ||
         (token.kind == sql::TokenKind::kWord &&
          (EqualsIgnoringCase(token.text, "AS") || !sql::IsReserved(token.text)));
}

}  // namespace

std::string TablesScript(const Tables& tables) {
  std::string script;
  std::set<std::string> written;
  const std::function<void(const std::string&)> write_after_parents = [&](const std::string& name) {
    if (!tables.by_name.contains(name) || !written.insert(name).second) return;
    const Table& table = tables.by_name.at(name);
    for (const ForeignKey& key : table.schema()->foreign_keys) write_after_parents(key.parent);
    script += TableScript(table, tables);
  };
  for (const auto& [name, table] : tables.by_name) write_after_parents(name);
  return script;
}

std::string SqlWithoutPaths(const Query& query) {
  std::map<uint32_t, const Scan*> scans;  // By where they are named.
  ForEachOperator(*query.plan.root, [&](const Operator& op) {
    if (const auto* scan = op.As<Scan>()) scans[op.span().begin] = scan;
  });
  std::string sql(query.source.text());
  const std::vector<sql::Token> tokens = sql::Tokenize(sql);
  for (size_t i = tokens.size(); i-- > 0;) {
    const Span span = tokens[i].span;
    if (tokens[i].kind != sql::TokenKind::kString || !scans.contains(span.begin)) continue;
    const Scan& scan = *scans.at(span.begin);
    std::string name = SqlName(scan.table->name);
    if (scan.binding != scan.table->name && !StartsAlias(tokens[i + 1]))
      name += " AS " + SqlName(scan.binding);
    if (IsNamePart(sql[span.begin - 1])) name.insert(0, " ");
    if (IsNamePart(sql[span.end]) || sql[span.end] == '"') name += ' ';
    sql.replace(span.begin, span.end - span.begin, name);
  }
  return sql;
}

}  // namespace qe::fuzz
