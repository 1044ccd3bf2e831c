#include "engine/plan/properties/whole_days.h"

#include <algorithm>

#include "engine/plan/model/folding.h"
#include "engine/types/interval.h"

namespace qe {
namespace {

bool IsBuiltFromWholeDays(const ScalarExpr& interval) {
  if (const Value* value = interval.AsLiteral())
    return value->is_null() || Interval::Unpack(value->integer()).nanos == 0;
  const expr::Application* call = interval.AsApplication();
  if (call != nullptr && call->function->name == "whole_days") return true;
  // Sums, multiples and choices of whole days are whole days. Without an interval among its
  // arguments, the expression is a column, a difference of timestamps or a cast of text.
  const auto is_interval = [](const ScalarExpr& arg) { return arg.type() == kInterval; };
  return interval.As<expr::Subquery>() == nullptr &&
         std::ranges::any_of(interval.args(), is_interval) &&
         std::ranges::all_of(interval.args(), [&](const ScalarExpr& arg) {
           return !is_interval(arg) || IsBuiltFromWholeDays(arg);
         });
}

}  // namespace

bool IsWholeDays(const ScalarExpr& interval) { return IsBuiltFromWholeDays(Fold(interval)); }

}  // namespace qe
