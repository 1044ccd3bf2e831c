#include "engine/plan/model/scalar_expr.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/hash.h"
#include "engine/base/limits.h"
#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/functions/registry.h"
#include "engine/plan/model/folding.h"
#include "engine/plan/model/lambda.h"
#include "engine/plan/model/subplan.h"

namespace qe {
namespace {

uint64_t HashFields(const expr::Payload& payload) {
  return std::visit(
      Overloaded{
          [](const expr::ColumnRef& ref) { return static_cast<uint64_t>(ref.column.id()); },
          [](const expr::Literal& literal) { return literal.value.Hash(); },
          [](const expr::Application& application) {
            return HashBytes(application.function->name);
          },
          [](const expr::Compare& compare) { return static_cast<uint64_t>(compare.op); },
          [](const expr::Connective& connective) { return uint64_t{connective.decisive}; },
          [](const expr::IsNull& test) { return uint64_t{test.negated}; },
          [](const expr::IsDistinct& test) { return uint64_t{test.negated}; },
          [](const expr::InList& list) { return uint64_t{list.negated}; },
          [](const expr::Subquery& subquery) { return HashBytes(subquery.plan->fingerprint); },
          [](const expr::ForEachItem& each) { return each.lambda->body().hash(); },
          [](const expr::Fieldless&) { return uint64_t{0}; },
      },
      payload);
}

}  // namespace

ScalarExpr::ScalarExpr(expr::Payload payload, std::vector<ScalarExpr> args, DataType type,
                       Span span) {
  Checkpoint();  // Every stage of planning makes expressions or operators.
  uint64_t hash = HashCombine(HashCombine(0, payload.index()), HashFields(payload));
  const auto* each = std::get_if<expr::ForEachItem>(&payload);
  size_t size = 1 + (each != nullptr ? each->lambda->body().size() : 0);
  bool has_subquery = std::holds_alternative<expr::Subquery>(payload);
  for (const ScalarExpr& arg : args) {
    hash = HashCombine(hash, arg.hash());
    size += arg.size();
    has_subquery |= arg.has_subquery();
  }
  if (size > kMaxExpressionNodes) {
    Fail(ErrorCategory::kLimit, span, "an expression may have at most {} nodes",
         kMaxExpressionNodes);
  }
  node_ = std::make_shared<const Node>(
      Node{std::move(payload), std::move(args), type, span, hash, size, has_subquery});
}

const Column* ScalarExpr::AsColumn() const {
  const auto* ref = As<expr::ColumnRef>();
  return ref != nullptr && ref->outer_depth == 0 ? &ref->column : nullptr;
}

const Value* ScalarExpr::AsLiteral() const {
  const auto* literal = As<expr::Literal>();
  return literal != nullptr ? &literal->value : nullptr;
}

const expr::Application* ScalarExpr::AsApplication() const {
  return std::visit(
      []<typename T>(const T& payload) -> const expr::Application* {
        if constexpr (std::is_base_of_v<expr::Application, T>) return &payload;
        return nullptr;
      },
      payload());
}

bool ScalarExpr::operator==(const ScalarExpr& other) const {
  return node_ == other.node_ || (hash() == other.hash() && type() == other.type() &&
                                  payload() == other.payload() && args() == other.args());
}

ScalarExpr MakeColumnRef(const Column& column, Span span) {
  return {expr::ColumnRef{column}, {}, column.type(), span};
}

ScalarExpr MakeLiteral(Value value, DataType type, Span span) {
  return {expr::Literal{std::move(value)}, {}, type, span};
}

ScalarExpr MakeBoolean(bool value, Span span) {
  return MakeLiteral(Value::Boolean(value), kBoolean, span);
}

ScalarExpr MakeInteger(Int128 value, Span span) {
  return MakeLiteral(Value::Integer(value), kBigint, span);
}

ScalarExpr MakeIf(ScalarExpr condition, ScalarExpr result, std::optional<ScalarExpr> otherwise) {
  const DataType type = result.type();
  const Span span = result.span();
  if (!otherwise) otherwise = MakeLiteral(Value(), type, span);
  return {
      expr::Case{}, {std::move(condition), std::move(result), *std::move(otherwise)}, type, span};
}

ScalarExpr MakeCoalesce(std::vector<ScalarExpr> choices) {
  const ScalarExpr first = choices[0];
  return {expr::Coalesce{}, std::move(choices), first.type(), first.span()};
}

ScalarExpr MakeConnective(expr::Connective connective, std::vector<ScalarExpr> conditions,
                          Span span) {
  if (conditions.empty()) return MakeBoolean(!connective.decisive, span);
  return conditions.size() == 1 ? conditions[0]
                                : MakeCondition(connective, std::move(conditions), span);
}

ScalarExpr MakeCondition(expr::Payload payload, std::vector<ScalarExpr> args, Span span) {
  return {std::move(payload), std::move(args), kBoolean, span};
}

ScalarExpr MakeCast(ScalarExpr operand, DataType target, Span span, bool tries) {
  const Function* cast = FindCast(operand.type(), target);
  if (cast == nullptr) {
    Fail(ErrorCategory::kBind, span, "cannot cast {} to {}", NameOf(operand.type()),
         NameOf(target));
  }
  return {expr::Cast{{cast}, target, tries}, {std::move(operand)}, target.Computed(), span};
}

ScalarExpr MakeApplication(const Function& function, std::vector<ScalarExpr> args, Span span) {
  const std::optional<DataType> type = function.ResultType(ArgumentsOf(args));
  if (!type) Fail(ErrorCategory::kBind, span, "the result would have more than 38 decimal places");
  const expr::Application application{&function};
  expr::Payload payload = expr::FunctionCall{application};
  if (!IsNameStart(function.name[0])) {
    payload = args.size() == 1 ? expr::Payload(expr::Negative{application})
                               : expr::Payload(expr::Arithmetic{application});
  }
  return {std::move(payload), std::move(args), *type, span};
}

ScalarExpr AsKey(const ScalarExpr& expr) {
  const expr::Application* call = expr.AsApplication();
  if (!NeedsCanonicalForm(expr.type()) || (call != nullptr && call->function->name == "canonical"))
    return expr;
  const ScalarExpr key =
      MakeApplication(*FindFunction("canonical", std::array{expr.type()}), {expr}, expr.span());
  return expr.AsLiteral() != nullptr ? Fold(key) : key;
}

std::vector<DataType> TypesOf(std::span<const ScalarExpr> exprs) {
  std::vector<DataType> types;
  types.reserve(exprs.size());
  for (const ScalarExpr& expr : exprs) types.push_back(expr.type());
  return types;
}

std::vector<Argument> ArgumentsOf(std::span<const ScalarExpr> exprs) {
  std::vector<Argument> arguments;
  arguments.reserve(exprs.size());
  for (const ScalarExpr& expr : exprs) {
    const Value* literal = expr.AsLiteral();
    arguments.push_back(
        {expr.type(), literal != nullptr && !literal->is_null() ? literal : nullptr});
  }
  return arguments;
}

Signature SignatureOf(const ScalarExpr& application) {
  const auto* cast = application.As<expr::Cast>();
  return {TypesOf(application.args()), cast != nullptr ? cast->target : application.type()};
}

ScalarExpr MapArgs(const ScalarExpr& expr,
                   absl::FunctionRef<ScalarExpr(const ScalarExpr&)> rewrite) {
  std::vector<ScalarExpr> args;
  args.reserve(expr.args().size());
  for (const ScalarExpr& arg : expr.args()) args.push_back(rewrite(arg));
  if (args == expr.args()) return expr;
  return {expr.payload(), std::move(args), expr.type(), expr.span()};
}

bool AnyColumn(const ScalarExpr& expr, absl::FunctionRef<bool(const Column&)> test) {
  if (const Column* column = expr.AsColumn()) return test(*column);
  return std::ranges::any_of(expr.args(),
                             [&](const ScalarExpr& arg) { return AnyColumn(arg, test); });
}

void ForEachColumn(const ScalarExpr& expr, absl::FunctionRef<void(const Column&)> visit) {
  AnyColumn(expr, [&](const Column& column) {
    visit(column);
    return false;
  });
}

bool ReadsColumns(const ScalarExpr& expr) {
  return AnyColumn(expr, [](const Column&) { return true; });
}

bool IsNullSafeEquality(const ScalarExpr& expr) {
  return expr.As<expr::IsDistinct>() != nullptr && expr.As<expr::IsDistinct>()->negated;
}

const ScalarExpr* ScreenedBy(const ScalarExpr& screen) {
  const bool matches = screen.payload() == expr::Payload(expr::kOr) && screen.args().size() == 2 &&
                       screen.arg(1).As<expr::Fails>() != nullptr &&
                       screen.arg(1).arg(0) == screen.arg(0);
  return matches ? &screen.arg(0) : nullptr;
}

std::vector<ScalarExpr> SplitConjuncts(const ScalarExpr& condition) {
  if (condition.payload() != expr::Payload(expr::kAnd)) return {condition};
  std::vector<ScalarExpr> conjuncts;
  for (const ScalarExpr& arg : condition.args())
    std::ranges::move(SplitConjuncts(arg), std::back_inserter(conjuncts));
  return conjuncts;
}

bool IsEquality(const ScalarExpr& expr) {
  const auto* compare = expr.As<expr::Compare>();
  return compare != nullptr && compare->op == CompareOp::kEqual;
}

}  // namespace qe
