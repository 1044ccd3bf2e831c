#include "engine/plan/model/folding.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace qe {
namespace {

using MayDrop = absl::FunctionRef<bool(const ScalarExpr&)>;

// The decisive constant masks the others' errors anyway, so dropping them hides nothing.
ScalarExpr FoldConnective(const ScalarExpr& expr, bool decisive, MayDrop may_drop) {
  std::vector<ScalarExpr> open;
  for (const ScalarExpr& arg : expr.args()) {
    const Value* literal = arg.AsLiteral();
    if (literal == nullptr || literal->is_null()) {
      open.push_back(arg);
    } else if (literal->is_true() == decisive) {
      return may_drop(expr) ? arg : expr;
    }
  }
  if (open.size() == expr.args().size()) return expr;
  if (open.empty()) return MakeBoolean(!decisive, expr.span());
  return open.size() == 1 ? open[0] : MakeCondition(expr.payload(), std::move(open), expr.span());
}

std::optional<Value> Compute(const ScalarExpr& expr, const std::vector<Value>& args) {
  if (const auto* test = expr.As<expr::IsNull>())
    return Value::Boolean(args[0].is_null() != test->negated);
  if (const auto* compare = expr.As<expr::Compare>()) {
    if (compare->semantics == ExprSemantics::kPromql)
      return Value::Boolean(HoldsForFloats(compare->op, args[0].real(), args[1].real()));
    return Compared(compare->op, args[0], expr.arg(0).type(), args[1], expr.arg(1).type());
  }
  if (expr.As<expr::Not>() != nullptr) {
    return args[0].is_null() ? Value() : Value::Boolean(args[0].is_false());
  }
  const expr::Application* application = expr.AsApplication();
  if (application == nullptr) return std::nullopt;
  Value result;
  if (application->function->Apply(SignatureOf(expr), args, result) != Fault::kNone) {
    return std::nullopt;
  }
  return result;
}

}  // namespace

ScalarExpr Fold(const ScalarExpr& expr) {
  return Fold(expr, [](const ScalarExpr&) { return true; });
}

ScalarExpr Fold(const ScalarExpr& expr, MayDrop may_drop) {
  if (expr.args().empty()) return expr;
  ScalarExpr folded = MapArgs(expr, [&](const ScalarExpr& arg) { return Fold(arg, may_drop); });
  if (const auto* connective = folded.As<expr::Connective>())
    return FoldConnective(folded, connective->decisive, may_drop);
  std::vector<Value> args;
  for (const ScalarExpr& arg : folded.args()) {
    if (arg.AsLiteral() == nullptr) return folded;
    args.push_back(*arg.AsLiteral());
  }
  std::optional<Value> value = Compute(folded, args);
  return value ? MakeLiteral(*std::move(value), folded.type(), folded.span()) : folded;
}

}  // namespace qe
