// The statements that define and change tables, and run prepared queries.
#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/plan/model/folding.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/binding/from_binder.h"
#include "engine/sql/binding/query_binder.h"
#include "engine/sql/parsing/formatter.h"

namespace qe::sql {
namespace {

TableSchemaPtr ResolveTable(const Name& name, Catalog& catalog) {
  const std::vector<std::string> names = catalog.TableNames();
  const std::string& declared = names[ResolveName(name, names, "table")];
  if (catalog.FindView(declared) != nullptr)
    Fail(ErrorCategory::kBind, name.span, "'{}' is a view, and holds no rows of its own", declared);
  return catalog.OpenTable(declared);
}

// All of them, if there are no names.
std::vector<size_t> ResolveColumns(const std::vector<Name>& names, const TableSchema& table) {
  std::vector<std::string> declared;
  declared.reserve(table.columns.size());
  for (const ColumnDefinition& column : table.columns) declared.push_back(column.name);
  std::vector<size_t> ordinals(names.empty() ? declared.size() : 0);
  std::iota(ordinals.begin(), ordinals.end(), 0);
  for (const Name& name : names) {
    const size_t ordinal = ResolveName(name, declared, "column");
    if (std::ranges::count(ordinals, ordinal) > 0) {
      Fail(ErrorCategory::kBind, name.span, "duplicate column '{}'", name.text);
    }
    ordinals.push_back(ordinal);
  }
  return ordinals;
}

void Claim(const std::string& column, Span span, std::set<std::string>& taken) {
  if (!taken.insert(Lowercase(column)).second)
    Fail(ErrorCategory::kBind, span, "duplicate column '{}'", column);
}

// The rows of `query`, whose columns go to those `ordinals`, with NULL in the others.
OperatorPtr RowsFor(const TableSchema& table, const std::vector<size_t>& ordinals,
                    const Select& query, BindContext& context) {
  std::vector<Column> columns;
  std::vector<ScalarExpr> nulls;
  for (const ColumnDefinition& column : table.columns) {
    columns.push_back(context.columns.New("", column.name, column.type.Computed()));
    nulls.push_back(MakeLiteral(Value(), column.type.Computed()));
  }
  const auto placed = [&](const std::vector<ScalarExpr>& given) {
    std::vector<ScalarExpr> row = nulls;
    for (size_t i = 0; i < ordinals.size(); ++i) {
      const ColumnDefinition& column = table.columns[ordinals[i]];
      row[ordinals[i]] = ConvertForColumn(given[i], column.type, column.name);
    }
    return row;
  };
  // Each cell of plain VALUES goes straight to its column's type.
  if (query.is_plain_values()) {
    Values values{columns, BindRows(query.rows, ordinals.size(), context, {})};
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
  if (create.query != nullptr && table.columns.empty()) {
    Relation source = BindQuery(*create.query, context, {});
    Rename(source.fields, table.name, create.query_columns);
    for (const Field& field : source.fields) {
      Claim(field.name, field.span, taken);
      table.columns.push_back({field.name, field.column.type()});
    }
    rows = Finished(source.plan, context);
  } else if (create.query != nullptr) {
    rows = RowsFor(table, ResolveColumns({}, table), *create.query, context);
  }
  if (table.columns.empty()) Fail(ErrorCategory::kBind, create.name.span, "a table needs a column");
  if (std::ranges::count(create.keys, true, &KeySpec::primary) > 1)
    Fail(ErrorCategory::kBind, create.name.span, "a table has at most one PRIMARY KEY");
  for (const KeySpec& key : create.keys) {
    table.unique_keys.push_back(ResolveColumns(key.columns, table));
    for (const size_t ordinal : table.unique_keys.back())
      table.columns[ordinal].not_null |= key.primary;
  }
  return {std::make_shared<const TableSchema>(std::move(table)), rows};
}

TableAndRows BindInsert(const Insert& insert, Catalog& catalog, const BindOptions& options) {
  BindContext context{catalog, options};
  const TableSchemaPtr table = ResolveTable(insert.table, catalog);
  return {table, RowsFor(*table, ResolveColumns(insert.columns, *table), insert.query, context)};
}

TableAndRows BindDelete(const Delete& statement, Catalog& catalog, const BindOptions& options) {
  BindContext context{catalog, options};
  const Span span = statement.table.span;
  const TableSchemaPtr table = ResolveTable(statement.table, catalog);
  const Relation scan =
      ScanOf(table, statement.alias ? statement.alias->text : table->name, span, context);
  const Scope scope(scan.fields);
  // A row stays if some conjunct is not TRUE. Under OR, that masks the others' errors as in WHERE.
  std::vector<ScalarExpr> reasons;
  if (statement.where) {
    const ExprBinder binder(scope, context, {"a DELETE's WHERE"});
    for (const ScalarExpr& conjunct : binder.BindPredicate(*statement.where).conjuncts)
      reasons.push_back(binder.Expand("$1 IS NOT TRUE", {conjunct}, conjunct.span()));
  }
  const OperatorPtr kept =
      MakeBound(Filter{{{MakeConnective(expr::kOr, std::move(reasons), span)}}}, {scan.plan}, span);
  return {table, Finished(MakeOperator(Project{PassThrough(scan.plan->columns())}, {kept}, span),
                          context)};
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
    if (is_typed) value = Fold(ConvertForColumn(value, prepare.types[i], '$' + number));
    if (value.AsLiteral() == nullptr)
      Fail(ErrorCategory::kBind, value.span(), "this is out of range for {}",
           NameOf(prepare.types[i]));
    parameters[number] = {*value.AsLiteral(), value.type()};
  }
  return parameters;
}

}  // namespace qe::sql
