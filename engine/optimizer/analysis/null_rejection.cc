#include "engine/optimizer/analysis/null_rejection.h"

#include <algorithm>

namespace qe {
namespace {

// Whether `condition` is never TRUE on such a row.
bool RejectsNulls(const ScalarExpr& condition, const Properties& side) {
  const auto rejects = [&](const ScalarExpr& arg) { return RejectsNulls(arg, side); };
  if (const auto* connective = condition.As<expr::Connective>()) {
    return *connective == expr::kAnd ? std::ranges::any_of(condition.args(), rejects)
                                     : std::ranges::all_of(condition.args(), rejects);
  }
  return BecomesNull(condition, side);
}

}  // namespace

bool BecomesNull(const ScalarExpr& expr, const Properties& side) {
  if (const Column* column = expr.AsColumn()) return side.Has(*column);
  if (expr.As<expr::InList>() != nullptr) return BecomesNull(expr.arg(0), side);
  if (expr.As<expr::Case>() != nullptr && expr.args().size() == 3) {
    const Value* otherwise = expr.arg(2).AsLiteral();
    return otherwise != nullptr && otherwise->is_null() && BecomesNull(expr.arg(0), side);
  }
  const expr::Application* call = expr.AsApplication();
  const bool is_strict = (call != nullptr && call->function->is_strict()) ||
                         expr.As<expr::Compare>() != nullptr || expr.As<expr::Not>() != nullptr;
  return is_strict && std::ranges::any_of(expr.args(), [&](const ScalarExpr& arg) {
           return BecomesNull(arg, side);
         });
}

bool RemovesExtendedRows(const Operator& filter, const Operator& side, RuleContext& context) {
  return std::ranges::any_of(ConjunctsOf(filter), [&](const ScalarExpr& conjunct) {
    return context.Guard("rejects-null", RejectsNulls(conjunct, side.properties()), &conjunct) &&
           context.Guard("conjunct-cannot-fail", !FactsOf(conjunct, filter).can_fail, &conjunct);
  });
}

}  // namespace qe
