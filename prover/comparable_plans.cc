#include "prover/comparable_plans.h"

#include <algorithm>

#include "prover/new_columns.h"

#include "engine/functions/common_type.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/references.h"
#include "engine/verify/contract.h"

namespace qe::prover {
namespace {

bool IsHeldAlike(DataType a, DataType b) {
  return a.kind == TypeKind::kDecimal ? a.kind == b.kind && a.scale == b.scale : a == b;
}

// Whether the column is written as a plain NULL, which has a type only since it must.
bool IsNullLiteral(const Operator& op, const Column& column) {
  const auto is_null = [&](const ScalarExpr& expr) {
    if (expr.AsColumn() != nullptr) return IsNullLiteral(*op.input(), *expr.AsColumn());
    return expr.AsLiteral() != nullptr && expr.AsLiteral()->is_null();
  };
  if (const auto* project = op.As<Project>())
    return is_null(std::ranges::find(project->items, column, &ProjectItem::output)->expr);
  if (const auto* values = op.As<Values>()) {
    const size_t place = std::ranges::find(values->columns, column) - values->columns.begin();
    return std::ranges::all_of(values->rows, [&](const auto& row) { return is_null(row[place]); });
  }
  return std::ranges::any_of(op.inputs(), [&](const OperatorPtr& input) {
    return input->properties().Has(column) && IsNullLiteral(*input, column);
  });
}

// `op` with more columns. They are computed below its last ORDER BY and LIMIT, which so stay last.
OperatorPtr WithMoreColumns(const OperatorPtr& op, std::vector<ProjectItem> more) {
  if (op->As<Limit>() != nullptr || op->As<Sort>() != nullptr)
    return op->WithInputs({WithMoreColumns(op->input(), std::move(more))});
  if (!OnlyPicksColumns(*op)) {
    std::vector<ProjectItem> items = PassThrough(op->columns());
    items.insert(items.end(), more.begin(), more.end());
    return MakeOperator(Project{std::move(items)}, {op}, op->span(), OrderOver(*op));
  }
  Project project = *op->As<Project>();
  for (ProjectItem& item : more) item.expr = Inlined(item.expr, op->As<Project>()->items);
  for (const ProjectItem& item : more)
    project.items.push_back(ProjectItem::PassThrough(item.output));
  return op->With(std::move(project), {WithMoreColumns(op->input(), std::move(more))});
}

// A cast that overflows shows a difference too, since equal values fit both types.
ScalarExpr InType(const Operator& root, const Column& column, DataType type) {
  ScalarExpr value = MakeColumnRef(column);
  if (!IsHeldAlike(column.type(), type))
    value = IsNullLiteral(root, column) ? MakeLiteral(Value(), type) : MakeCast(value, type, {});
  if (type != kDouble) return value;
  const ScalarExpr zero = MakeLiteral(Value::Double(0), kDouble);
  return MakeIf(MakeCondition(expr::Compare{CompareOp::kEqual}, {value, zero}, {}), zero, value);
}

// An idle filter hides a subquery's Sort from the Contract, which would take it for the query's.
OperatorPtr WithoutUnpromisedOrder(const OperatorPtr& body) {
  if (!OnlyPicksColumns(*body) || body->order() == Order::kRequired ||
      AnswerOrderOf(body).keys.empty())
    return body;
  return Filtered(body, {MakeBoolean(true)});
}

}  // namespace

std::optional<std::vector<DataType>> CommonTypes(const Operator& first, const Operator& second) {
  if (first.columns().size() != second.columns().size()) return std::nullopt;
  std::vector<DataType> types;
  for (size_t i = 0; i < first.columns().size(); ++i) {
    const Column& a = first.columns()[i];
    const Column& b = second.columns()[i];
    const std::optional<DataType> common =
        IsNullLiteral(first, a)    ? b.type()
        : IsNullLiteral(second, b) ? a.type()
                                   : CommonType(std::array{Argument{a.type()}, Argument{b.type()}});
    if (!common) return std::nullopt;
    types.push_back(*common);
  }
  return types;
}

OperatorPtr MadeComparable(const OperatorPtr& root, const std::vector<DataType>& types) {
  NewColumns mint(NewColumns::Purpose::kConversion);
  std::vector<Column> outputs = root->columns();
  std::vector<ProjectItem> conversions;
  for (size_t i = 0; i < types.size(); ++i) {
    const ScalarExpr value = InType(*root, outputs[i], types[i]);
    if (value.AsColumn() != nullptr) continue;
    outputs[i] = mint.New(outputs[i].name(), value.type());
    conversions.push_back({outputs[i], value});
  }
  return MapBelowWiths(root, [&](const OperatorPtr& given) {
    const OperatorPtr body = WithoutUnpromisedOrder(given);
    return conversions.empty()
               ? body
               : body->With(Project{PassThrough(outputs)}, {WithMoreColumns(body, conversions)});
  });
}

}  // namespace qe::prover
