// The statements that change the rows of a table: DELETE and UPDATE.
#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/binding/from_binder.h"
#include "engine/sql/binding/query_binder.h"
#include "engine/sql/binding/table_definition.h"

namespace qe::sql {
namespace {

// Fills in all of `target` but its conjuncts.
Relation ScanOfTarget(const Name& name, const std::optional<Name>& alias, BoundTarget& target,
                      BindContext& context) {
  target.table = ResolveTable(name, context.catalog);
  auto candidates = std::make_shared<TableSchema>(*target.table);
  candidates->name.push_back('\0');
  Relation scan = ScanOf(candidates, alias ? alias->text : target.table->name, name.span, context);
  target.candidates = *scan.plan->As<Scan>();
  return scan;
}

void AddJoinedFields(const Relation& joined, std::vector<Field>& fields, Span span) {
  const std::string binding = fields[0].binding;
  for (const Field& field : joined.fields) {
    if (EqualsIgnoringCase(field.binding, binding)) {
      throw Error(ErrorCategory::kBind, fmt::format("duplicate table binding '{}'", binding), span,
                  "FROM lists only the other tables; give this one another name with AS");
    }
    fields.push_back(field);
  }
}

}  // namespace

BoundDelete BindDelete(const Delete& statement, Catalog& catalog, const BindOptions& options) {
  BindContext context{catalog, options};
  const Span span = statement.table.span;
  BoundDelete bound;
  const Relation scan = ScanOfTarget(statement.table, statement.alias, bound.target, context);
  const Scope scope(scan.fields);
  const ExprBinder binder(scope, context, {"a DELETE's WHERE"});
  if (statement.where) bound.target.conjuncts = binder.BindPredicate(*statement.where).conjuncts;
  // A row stays if some conjunct is not TRUE. Under OR, that masks the others' errors as in WHERE.
  std::vector<ScalarExpr> reasons;
  reasons.reserve(bound.target.conjuncts.size());
  for (const ScalarExpr& conjunct : bound.target.conjuncts)
    reasons.push_back(binder.Expand("$1 IS NOT TRUE", {conjunct}, conjunct.span()));
  const ProjectItem stays{context.columns.New("", "stays", kBoolean),
                          MakeConnective(expr::kOr, std::move(reasons), span)};
  bound.stays = Finished(MakeBound(Project{{stays}}, {scan.plan}, span), context);
  return bound;
}

BoundUpdate BindUpdate(const Update& update, Catalog& catalog, const BindOptions& options) {
  BindContext context{catalog, options};
  const Span span = update.table.span;
  BoundUpdate bound;
  const Relation scan = ScanOfTarget(update.table, update.alias, bound.target, context);
  const TableSchema& table = *bound.target.table;
  std::vector<Field> fields = scan.fields;
  std::optional<Relation> joined;
  if (!update.from.empty()) {
    joined = BindFrom(update.from, span, context, {});
    AddJoinedFields(*joined, fields, update.from[0].first.name.span);
  }
  const Scope scope(fields);
  const Select no_clauses;
  SelectCalls calls(no_clauses);
  const Predicate where =
      update.where ? ExprBinder(scope, context, {"WHERE", &calls}).BindPredicate(*update.where)
                   : Predicate{};

  std::vector<Name> names(update.assignments.size());
  std::ranges::transform(update.assignments, names.begin(), &Assignment::column);
  bound.ordinals = ResolveColumns(names, table);
  const ExprBinder binder(scope, context, {"SET", &calls});
  Project changes;
  for (const auto& [name, value] : update.assignments) {
    const ColumnDefinition& column = table.columns[bound.ordinals[changes.items.size()]];
    changes.items.push_back({context.columns.New("", column.name, column.type.Computed()),
                             value.kind == ExprKind::kDefault
                                 ? DefaultOf(column, value.span, context)
                                 : ConvertForColumn(binder.Bind(value), column.type, column.name,
                                                    context.session_zone)});
  }

  // random() draws from the same number, which must then count all of the table's rows.
  const Column number = calls.row_number.value_or(context.columns.New("", "row", kBigint));
  const auto is_foreign = [&](const Column& column) {
    return std::ranges::count(scan.plan->columns(), column) == 0;
  };
  for (const ScalarExpr& conjunct : where.conjuncts) {
    if (!calls.row_number && !AnyColumn(conjunct, is_foreign))
      bound.target.conjuncts.push_back(conjunct);
  }
  changes.items.push_back(ProjectItem::PassThrough(number));

  OperatorPtr plan =
      MakeBound(Window{{MakeRankingCall(Ranking::kRowNumber, number, span)}}, {scan.plan}, span);
  if (joined) plan = MakeBound(Join{JoinKind::kInner}, {plan, joined->plan}, span);
  if (!where.conjuncts.empty()) plan = MakeBound(Filter{where}, {plan}, span);
  plan = MakeBound(std::move(changes), {plan}, span);
  if (joined) plan = MakeBound(Distinct{}, {plan}, span);
  bound.changes = Finished(
      MakeBound(Sort{{{MakeColumnRef(number, span)}}}, {plan}, span, Order::kRequired), context);
  return bound;
}

}  // namespace qe::sql
