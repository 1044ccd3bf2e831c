#include "engine/sql/binding/describe.h"

#include "engine/sql/binding/from_binder.h"
#include "engine/sql/binding/query_binder.h"
#include "engine/sql/parsing/formatter.h"
#include "engine/sql/parsing/from_parser.h"
#include "engine/sql/parsing/query_parser.h"

namespace qe::sql {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

Relation RelationOf(const std::vector<std::string>& names, const TextRows& rows,
                    const std::string& binding, Span span, BindContext& context) {
  Values values;
  std::vector<Field> fields;
  for (const std::string& name : names) {
    values.columns.push_back(context.columns.New(binding, name, kVarchar));
    fields.push_back({binding, name, values.columns.back(), span});
  }
  for (const std::vector<std::string>& row : rows) {
    std::vector<ScalarExpr>& cells = values.rows.emplace_back();
    for (const std::string& cell : row) cells.push_back(MakeLiteral(Value::String(cell), kVarchar));
  }
  return {MakeBound(std::move(values), {}, span), std::move(fields)};
}

std::vector<ColumnDefinition> ColumnsOf(const TableRef& table, BindContext& context) {
  context.catalog.NeedEveryType();
  const Relation described = table.subquery != nullptr
                                 ? BindQuery(*table.subquery, context, {})
                                 : BindFrom({*table.joins}, table.name.span, context, {});
  // Only a table's own definition has narrow integer types and NOT NULL.
  if (const Scan* scan = described.plan->As<Scan>(); scan != nullptr && table.joins != nullptr)
    return scan->table->columns;
  std::vector<ColumnDefinition> columns;
  columns.reserve(described.fields.size());
  for (const Field& field : described.fields) columns.push_back({field.name, field.column.type()});
  return columns;
}

}  // namespace

bool SeesDescription(const TokenStream& tokens, size_t ahead) {
  // Neither word is reserved, so each may also be a table's name.
  const auto follows = [&](const char* word) { return tokens.Sees(word, ahead + 1); };
  return tokens.Sees("SHOW TABLES )", ahead) ||
         (tokens.Sees("DESCRIBE", ahead) &&
          (tokens.SeesName(ahead + 1) || tokens.Peek(ahead + 1).kind == TokenKind::kString ||
           std::ranges::any_of(std::array{"SELECT", "WITH", "VALUES", "FROM", "("}, follows)));
}

TableRef ParseDescription(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  TableRef table{TableKind::kTables};
  if (!tokens.Accept("SHOW TABLES")) {
    tokens.Refuse({"SHOW"});
    tokens.Expect("DESCRIBE");
    table.kind = TableKind::kColumns;
    if (tokens.SeesTableQuery()) tokens.Expect("TABLE");
    if (SeesQuery(tokens)) {
      table.subquery = std::make_shared<const Select>(ParseQuery(tokens));
    } else {
      table.joins = std::make_shared<const FromItem>(FromItem{ParseTableName(tokens)});
    }
  }
  table.name.span = tokens.Since(first);
  return table;
}

Select ParseDescribeStatement(TokenStream& tokens) {
  TableRef table = ParseDescription(tokens);
  const Span span = table.name.span;
  return {.span = span, .items = {{{ExprKind::kStar, span}}}, .from = {{std::move(table)}}};
}

const TableRef* AsDescription(const Select& select) {
  if (select.from.empty()) return nullptr;
  const TableRef& table = select.from[0].first;
  const bool describes = table.kind == TableKind::kColumns || table.kind == TableKind::kTables;
  return describes && FormatQuery(select) == "SELECT * FROM (" + FormatDescription(table) + ')'
             ? &table
             : nullptr;
}

std::string FormatDescription(const TableRef& table) {
  if (table.kind == TableKind::kTables) return "SHOW TABLES";
  return "DESCRIBE " + (table.subquery != nullptr ? FormatQuery(*table.subquery)
                                                  : FormatTableRef(table.joins->first));
}

Relation BindColumnList(const TableRef& table, const std::string& binding, BindContext& context) {
  TextRows rows;
  for (const ColumnDefinition& column : ColumnsOf(table, context))
    rows.push_back({column.name, NameOf(column.type), column.not_null ? "NO" : "YES"});
  return RelationOf({"column_name", "data_type", "is_nullable"}, rows, binding, table.name.span,
                    context);
}

Relation BindTableList(const TableRef& table, const std::string& binding, BindContext& context) {
  TextRows rows;
  for (const std::string& name : context.catalog.TableNames())
    rows.push_back({name, context.catalog.FindView(name) != nullptr ? "VIEW" : "BASE TABLE"});
  return RelationOf({"table_name", "table_type"}, rows, binding, table.name.span, context);
}

}  // namespace qe::sql
