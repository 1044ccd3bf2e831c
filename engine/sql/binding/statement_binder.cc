// The statements that define and change tables, and run prepared queries.
#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/plan/model/folding.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/binding/from_binder.h"
#include "engine/sql/binding/query_binder.h"
#include "engine/sql/binding/table_definition.h"
#include "engine/sql/parsing/formatter.h"

namespace qe::sql {
namespace {

void Claim(const std::string& column, Span span, std::set<std::string>& taken) {
  if (!taken.insert(Lowercase(column)).second)
    Fail(ErrorCategory::kBind, span, "duplicate column '{}'", column);
}

// The rows of `query`, whose columns go to those `ordinals`, with defaults in the others.
OperatorPtr RowsFor(const TableSchema& table, const std::vector<size_t>& ordinals,
                    const Select& query, BindContext& context) {
  std::vector<Column> columns;
  std::vector<ScalarExpr> defaults;
  for (const ColumnDefinition& column : table.columns) {
    columns.push_back(context.columns.New("", column.name, column.type.Computed()));
    defaults.push_back(DefaultOf(column, query.span, context));
  }
  const auto placed = [&](const std::vector<ScalarExpr>& given) {
    std::vector<ScalarExpr> row = defaults;
    for (size_t i = 0; i < ordinals.size(); ++i) {
      const ColumnDefinition& column = table.columns[ordinals[i]];
      row[ordinals[i]] = ConvertForColumn(given[i], column.type, column.name, context.session_zone);
    }
    return row;
  };
  // Each cell of plain VALUES goes straight to its column's type.
  if (query.is_plain_values()) {
    std::vector<ScalarExpr> defaults_by_place;
    defaults_by_place.reserve(ordinals.size());
    for (const size_t ordinal : ordinals) defaults_by_place.push_back(defaults[ordinal]);
    Values values{columns, BindRows(query.rows, ordinals.size(), context, {}, defaults_by_place)};
    for (std::vector<ScalarExpr>& row : values.rows) row = placed(row);
    return Finished(MakeOperator(std::move(values), {}, query.span), context);
  }
  const Relation source = BindQuery(query, context, {});
  if (source.fields.size() != ordinals.size()) {
    Fail(ErrorCategory::kBind, query.span, "expected {} columns, found {}", ordinals.size(),
         source.fields.size());
  }
  std::vector<ScalarExpr> given;
  given.reserve(ordinals.size());
  for (const size_t ordinal : ordinals)
    given.push_back(context.columns.ReadFor(table.columns[ordinal].type, source, given.size()));
  Project project;
  for (const ScalarExpr& value : placed(given))
    project.items.push_back({columns[project.items.size()], value});
  return Finished(MakeBound(std::move(project), {source.plan}, query.span, source.plan->order()),
                  context);
}

}  // namespace

TableAndRows BindCreateTable(const CreateTable& create, Catalog& catalog,
                             const BindOptions& options) {
  BindContext context{catalog, options};
  TableSchema table{create.name.text};
  OperatorPtr rows;
  std::set<std::string> taken;
  for (const ColumnSpec& column : create.columns) {
    Claim(column.name.text, column.name.span, taken);
    table.columns.push_back({column.name.text, column.type, column.not_null});
  }
  const bool declares_columns = !table.columns.empty();
  if (create.query != nullptr && !declares_columns) {
    Relation source = BindQuery(*create.query, context, {});
    Rename(source.fields, table.name, create.query_columns);
    for (const Field& field : source.fields) {
      Claim(field.name, field.span, taken);
      table.columns.push_back({field.name, field.column.type()});
    }
    rows = Finished(source.plan, context);
  }
  if (table.columns.empty()) Fail(ErrorCategory::kBind, create.name.span, "a table needs a column");
  BindConstraints(create, table, catalog);
  if (create.query != nullptr && declares_columns)
    rows = RowsFor(table, ResolveColumns({}, table), *create.query, context);
  return {std::make_shared<const TableSchema>(std::move(table)), rows};
}

TableAndRows BindInsert(const Insert& insert, Catalog& catalog, const BindOptions& options) {
  BindContext context{catalog, options};
  const TableSchemaPtr table = ResolveTable(insert.table, catalog);
  const std::vector<size_t> ordinals =
      insert.default_values ? std::vector<size_t>{0} : ResolveColumns(insert.columns, *table);
  return {table, RowsFor(*table, ordinals, insert.query, context)};
}

View BindCreateView(const CreateView& create, Catalog& catalog, const BindOptions& options) {
  BindContext context{.catalog = catalog,
                      .options = options,
                      .named = {.open_views = {Lowercase(create.name.text)}}};
  Relation query = BindQuery(*create.query, context, {});
  Rename(query.fields, create.name.text, create.columns);
  std::set<std::string> taken;
  for (const Field& field : query.fields) Claim(field.name, field.span, taken);
  View view{.name = create.name.text, .query = FormatQuery(*create.query)};
  for (const Name& column : create.columns) view.columns.push_back(column.text);
  return view;
}

BoundIndex BindCreateIndex(const CreateIndex& create, Catalog& catalog) {
  const TableSchemaPtr table = ResolveTable(create.table, catalog);
  return {table, ResolveColumns(create.columns, *table)};
}

std::map<std::string, TypedValue> BindArguments(const Execute& execute, const Prepare& prepare,
                                                Catalog& catalog, const BindOptions& options) {
  // Without types, a missing argument is shown where the query reads it.
  const bool is_typed = !prepare.types.empty();
  const size_t expected = is_typed ? prepare.types.size() : prepare.highest_parameter;
  const size_t found = execute.arguments.size();
  if (found > expected || (is_typed && found < expected)) {
    Fail(ErrorCategory::kBind, execute.name.span, "expected {} arguments, found {}", expected,
         found);
  }
  BindContext context{catalog, options};
  const Scope no_columns;
  const ExprBinder binder(no_columns, context, {.name = "EXECUTE", .has_one_row = true});
  std::map<std::string, TypedValue> parameters;
  for (size_t i = 0; i < execute.arguments.size(); ++i) {
    const std::string number = std::to_string(i + 1);
    ScalarExpr value = binder.BindConstant(execute.arguments[i], "an argument");
    if (is_typed)
      value = Fold(ConvertForColumn(value, prepare.types[i], '$' + number, context.session_zone));
    if (value.AsLiteral() == nullptr)
      Fail(ErrorCategory::kBind, value.span(), "this is out of range for {}",
           NameOf(prepare.types[i]));
    parameters[number] = {*value.AsLiteral(), value.type()};
  }
  return parameters;
}

}  // namespace qe::sql
