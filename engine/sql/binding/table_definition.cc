#include "engine/sql/binding/table_definition.h"

#include <algorithm>
#include <numeric>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/binding/from_binder.h"
#include "engine/sql/binding/query_binder.h"
#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/formatter.h"

namespace qe::sql {
namespace {

// A DEFAULT or a CHECK travels with its table, and so may depend on nothing else in the session.
class NoTables final : public Catalog {
 public:
  std::vector<std::string> TableNames() const override { return {}; }
  const View* FindView(const std::string&) const override { return nullptr; }
  TableSchemaPtr OpenTable(const std::string&) override { FailInvariant("no table is named"); }
  TableSchemaPtr OpenFile(const FileSource&) override {
    Fail(ErrorCategory::kBind, std::nullopt, "a constraint cannot read a file");
  }
};

void RefuseOutsideInput(const Expr& expr, std::string_view clause) {
  if (expr.subquery != nullptr)
    Fail(ErrorCategory::kBind, expr.span, "{} cannot have a subquery", clause);
  if (expr.kind == ExprKind::kParameter)
    Fail(ErrorCategory::kBind, expr.span, "{} cannot have a parameter", clause);
  for (const Expr& arg : expr.args) RefuseOutsideInput(arg, clause);
}

Expr ParseStored(std::string_view sql, Span span) {
  TokenStream tokens(sql, span);
  Expr expr = ParseExpr(tokens);
  if (tokens.Peek().kind != TokenKind::kEnd) tokens.FailExpecting("the end of the expression");
  return expr;
}

ScalarExpr BindDefault(const Expr& value, const ColumnDefinition& column, BindContext& context) {
  RefuseOutsideInput(value, "DEFAULT");
  const Scope no_columns;
  return ConvertForColumn(ExprBinder(no_columns, context, {"DEFAULT"}).Bind(value), column.type,
                          column.name, context.session_zone);
}

BoundCheck BindCheckOf(const TableSchemaPtr& table, const Expr& check) {
  RefuseOutsideInput(check, "CHECK");
  NoTables catalog;
  const BindOptions options;
  BindContext context{catalog, options};
  const Relation scan = ScanOf(table, table->name, check.span, context);
  const Scope scope(scan.fields);
  const ScalarExpr holds = MakeConnective(
      expr::kAnd, ExprBinder(scope, context, {"CHECK"}).BindPredicate(check).conjuncts, check.span);
  if (context.has_read_clock)
    Fail(ErrorCategory::kBind, check.span, "CHECK cannot depend on the current time");
  const auto plan_of = [&](const ScalarExpr& value) {
    Project project{{{context.columns.New("", "check", kBoolean), value}}};
    return Finished(MakeOperator(std::move(project), {scan.plan}, check.span), context);
  };
  BoundCheck bound{
      plan_of(MakeIf(MakeCondition(expr::Fails{}, {holds}, check.span), MakeBoolean(true),
                     MakeCondition(expr::Not{}, {holds}, check.span))),
      plan_of(holds)};
  for (size_t i = 0; i < scan.fields.size(); ++i) {
    if (AnyColumn(holds, [&](const Column& read) { return read == scan.fields[i].column; }))
      bound.columns.push_back(i);
  }
  return bound;
}

ForeignKey BindForeignKey(const ForeignKeySpec& spec, const TableSchema& table, Catalog& catalog) {
  // A table replaces any whose name differs only in letter case, so that cannot be its parent.
  const bool is_own_parent = EqualsIgnoringCase(spec.parent.text, table.name);
  const TableSchema parent = is_own_parent ? table : *ResolveTable(spec.parent, catalog);
  const Span span = spec.parent.span;
  if (spec.parent_columns.empty() && !parent.primary_key)
    Fail(ErrorCategory::kBind, span, "table '{}' has no PRIMARY KEY to refer to", parent.name);
  const std::vector<size_t> referenced = spec.parent_columns.empty()
                                             ? parent.unique_keys[*parent.primary_key]
                                             : ResolveColumns(spec.parent_columns, parent);
  ForeignKey key{ResolveColumns(spec.columns, table), parent.name};
  if (referenced.size() != key.columns.size()) {
    Fail(ErrorCategory::kBind, span, "the foreign key has {} columns, and refers to {}",
         key.columns.size(), referenced.size());
  }
  for (size_t i = 0; i < referenced.size(); ++i) {
    const ColumnDefinition& own = table.columns[key.columns[i]];
    const ColumnDefinition& other = parent.columns[referenced[i]];
    if (!CanReferTo(own, other)) {
      Fail(ErrorCategory::kBind, spec.columns[i].span, "'{}' is {}, and so cannot refer to {} '{}'",
           own.name, NameOf(own.type), NameOf(other.type), other.name);
    }
    key.parent_columns.push_back(other.name);
  }
  if (!FindKeyOf(parent, key.parent_columns)) {
    Fail(ErrorCategory::kBind, span, "({}) is neither the PRIMARY KEY of '{}' nor UNIQUE there",
         Joined(key.parent_columns, ", "), parent.name);
  }
  return key;
}

}  // namespace

TableSchemaPtr ResolveTable(const Name& name, Catalog& catalog) {
  const std::vector<std::string> names = catalog.TableNamesFor(name.text);
  const std::string& declared = names[ResolveName(name, names, "table")];
  if (catalog.FindView(declared) != nullptr)
    Fail(ErrorCategory::kBind, name.span, "'{}' is a view, and holds no rows of its own", declared);
  return catalog.OpenTable(declared);
}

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

void BindConstraints(const CreateTable& create, TableSchema& table, Catalog& catalog) {
  for (size_t i = 0; i < create.columns.size(); ++i) {
    const std::optional<Expr>& value = create.columns[i].default_value;
    ColumnDefinition& column = table.columns[table.columns.size() - create.columns.size() + i];
    if (value) column.default_sql = DefaultSql(*value, column, catalog);
  }
  for (const KeySpec& key : create.keys) {
    if (key.primary && std::exchange(table.primary_key, table.unique_keys.size()))
      Fail(ErrorCategory::kBind, create.name.span, "a table has at most one PRIMARY KEY");
    for (const size_t ordinal : table.unique_keys.emplace_back(ResolveColumns(key.columns, table)))
      table.columns[ordinal].not_null |= key.primary;
  }
  for (const ForeignKeySpec& key : create.foreign_keys)
    table.foreign_keys.push_back(BindForeignKey(key, table, catalog));
  for (const Expr& check : create.checks) {
    BindCheckOf(std::make_shared<const TableSchema>(table), check);
    // Without the table's name, the text holds under any other that the table is given.
    table.checks.push_back(FormatExpr(check, [&](const Expr& column) {
      const bool is_qualified = column.names.size() > 1 && Matches(column.names[0], table.name);
      return Joined(std::span(column.names).subspan(is_qualified ? 1 : 0), ".", FormatName);
    }));
  }
}

std::string DefaultSql(const Expr& value, const ColumnDefinition& column, Catalog& catalog) {
  const BindOptions options;
  BindContext context{catalog, options};
  BindDefault(value, column, context);
  return FormatExpr(value);
}

std::string WithColumnRenamed(std::string_view check, const TableSchema& table, size_t ordinal,
                              const Name& name) {
  std::vector<std::string> declared(table.columns.size());
  std::ranges::transform(table.columns, declared.begin(), &ColumnDefinition::name);
  return FormatExpr(ParseStored(check, {}), [&](const Expr& column) {
    std::vector<Name> names = column.names;
    if (MatchName(names[0].text, names[0].quoted, declared) == std::vector{ordinal})
      names[0] = name;
    return Joined(names, ".", FormatName);
  });
}

ScalarExpr DefaultOf(const ColumnDefinition& column, Span span, BindContext& context) {
  if (column.default_sql.empty()) return MakeLiteral(Value(), column.type.Computed());
  return BindDefault(ParseStored(column.default_sql, span), column, context);
}

BoundCheck BindCheck(const TableSchemaPtr& table, std::string_view check) {
  return BindCheckOf(table, ParseStored(check, {}));
}

}  // namespace qe::sql
