#include "engine/sql/binding/query_binder.h"

#include <set>

#include "engine/base/error.h"
#include "engine/plan/properties/order.h"
#include "engine/plan/properties/validator.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/common_tables.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/binding/from_binder.h"
#include "engine/sql/binding/pivot_binder.h"
#include "engine/sql/binding/select_binder.h"
#include "engine/sql/binding/set_binder.h"
#include "engine/sql/binding/summarize_binder.h"
#include "engine/sql/binding/unpivot_binder.h"

namespace qe::sql {
namespace {

Relation BindValues(const Select& select, BindContext& context, Scope::Enclosing enclosing) {
  const size_t width = select.rows[0].cells.size();
  Values values{.rows = BindRows(select.rows, width, context, enclosing)};
  std::vector<Field> fields;
  for (size_t i = 0; i < width; ++i) {
    std::vector<ScalarExpr> cells;
    cells.reserve(values.rows.size());
    for (const std::vector<ScalarExpr>& row : values.rows) cells.push_back(row[i]);
    Unify(cells, "a column of VALUES", cells[0].span());
    for (size_t row = 0; row < cells.size(); ++row) values.rows[row][i] = cells[row];
    const std::string name = fmt::format("column{}", i + 1);
    values.columns.push_back(context.columns.Define("", name, FirstNotNull(cells)));
    fields.push_back({"", name, values.columns.back(), cells[0].span()});
  }
  return {MakeBound(std::move(values), {}, select.span), std::move(fields)};
}

Relation BindReshaping(const Select& select, BindContext& context, Scope::Enclosing enclosing) {
  const auto& [table, how] = *select.reshaping;
  if (const auto* pivot = std::get_if<Pivot>(&how))
    return BindPivot(*pivot, table, select.span, context, enclosing);
  const Relation source = BindTableRef(table, context, enclosing);
  if (const auto* unpivot = std::get_if<Unpivot>(&how))
    return BindUnpivot(*unpivot, source, select.span, context, enclosing);
  return BindSummarize(source, select.span, context);
}

void RequireDistinctHeadings(const std::vector<Field>& fields) {
  std::set<std::string> taken;
  for (const Field& field : fields) {
    const std::string heading = field.column.QualifiedName();
    if (taken.insert(heading).second) continue;
    throw Error(ErrorCategory::kBind, fmt::format("duplicate output name '{}'", heading),
                field.span, "give one of them another name with AS");
  }
}

}  // namespace

std::vector<std::vector<ScalarExpr>> BindRows(const std::vector<ValuesRow>& rows, size_t width,
                                              BindContext& context, Scope::Enclosing enclosing,
                                              std::span<const ScalarExpr> defaults) {
  const Scope no_columns({}, enclosing);
  const ExprBinder binder(no_columns, context, {.name = "VALUES", .has_one_row = true});
  std::vector<std::vector<ScalarExpr>> bound;
  for (const ValuesRow& row : rows) {
    if (row.cells.size() != width)
      Fail(ErrorCategory::kBind, row.span, "expected {} values, found {}", width, row.cells.size());
    bound.emplace_back().reserve(width);
    for (const Expr& cell : row.cells) {
      const bool is_default = cell.kind == ExprKind::kDefault && !defaults.empty();
      bound.back().push_back(is_default ? defaults[bound.back().size()] : binder.Bind(cell));
    }
  }
  return bound;
}

Relation BindQuery(const Select& select, BindContext& context, Scope::Enclosing enclosing,
                   VisibleTable* itself) {
  context.nesting.CountQuery(select.span);
  context.wants_instants = context.wants_instants || select.converts_zones;
  const Nesting::Level level(context.nesting, select.span);
  const WithClause with(select, context, enclosing);
  if (!select.items.empty())
    return BindClauses(select, BindFrom(select.from, select.span, context, enclosing), context,
                       enclosing);

  Relation body = select.reshaping != nullptr ? BindReshaping(select, context, enclosing)
                  : select.rows.empty()
                      ? BindSetOperation(select.operands, context, enclosing, itself)
                      : BindValues(select, context, enclosing);
  if (!select.sorts_or_limits()) return body;
  const Select all{.span = select.span,
                   .items = {{{ExprKind::kStar, select.span}}},
                   .order_by = select.order_by,
                   .limit = select.limit,
                   .offset = select.offset};
  return BindClauses(context.syntax.Keep(all), std::move(body), context, enclosing);
}

OperatorPtr Finished(const OperatorPtr& root, BindContext& context) {
  const OperatorPtr whole = WithSharedTables(root, context);
  Validate(*whole);
  return PinObservedOrder(whole);
}

Plan BindSelect(const Select& select, Catalog& catalog, const BindOptions& options) {
  BindContext context{catalog, options};
  const Relation query = BindQuery(select, context, {});
  if (!options.allow_repeated_output_names) RequireDistinctHeadings(query.fields);
  OperatorPtr root = Finished(query.plan, context);
  if (select.explain)
    root = MakeOperator(Explain{context.columns.New("", "plan", kVarchar)}, {root}, select.span);
  return {root, Stage::kBound};
}

}  // namespace qe::sql
