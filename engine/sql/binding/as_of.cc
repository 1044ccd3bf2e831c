#include "engine/sql/binding/as_of.h"

#include <optional>
#include <vector>

#include "engine/base/error.h"
#include "engine/plan/properties/properties.h"

namespace qe::sql {

OperatorPtr MatchingNearest(const OperatorPtr& right, Predicate& predicate, Span span,
                            BindContext& context) {
  const Properties& of_right = right->properties();
  const auto reads_right = [&](const ScalarExpr& expr) {
    return AnyColumn(expr, [&](const Column& column) { return of_right.Has(column); });
  };
  std::vector<ScalarExpr> partition;
  std::optional<WindowCall> call;
  std::optional<ScalarExpr> is_nearest;
  for (const ScalarExpr& conjunct : predicate.conjuncts) {
    if (!reads_right(conjunct)) continue;
    // A row that fails a test of its own must not hide one that passes.
    if (of_right.Covers(conjunct)) {
      partition.push_back(conjunct);
      continue;
    }
    const auto* compare = conjunct.As<expr::Compare>();
    const bool is_equality = IsEquality(conjunct) || IsNullSafeEquality(conjunct);
    const bool is_inequality = compare != nullptr && IsInequality(compare->op);
    const size_t side = reads_right(conjunct.arg(0)) ? 0 : 1;
    if (!(is_equality || (is_inequality && !call)) || !of_right.Covers(conjunct.arg(side)) ||
        reads_right(conjunct.arg(1 - side))) {
      throw Error(ErrorCategory::kBind,
                  call
                      ? "beside its one inequality, an ASOF JOIN may compare its tables only with ="
                      : "each side of a comparison in an ASOF JOIN must read just one table",
                  conjunct.span(),
                  "test this in WHERE, or use LEFT JOIN LATERAL (SELECT ... ORDER BY ... LIMIT 1)");
    }
    const ScalarExpr& value = conjunct.arg(side);
    if (is_equality) {
      partition.push_back(value);
      continue;
    }
    const CompareOp op = side == 0 ? compare->op : Mirrored(compare->op);
    call = MakeNeighborCall(context.columns.New("", "__nearer", value.type()), value, -1);
    call->order = {{value, /*descending=*/IsLess(op), /*nulls_first=*/false}};
    is_nearest = NeighborFails(call->aggregate.output, op, conjunct.arg(1 - side));
  }
  if (!call || !is_nearest)
    Fail(ErrorCategory::kBind, span,
         "an ASOF JOIN needs an inequality between its tables, as in ON l.time >= r.time");
  call->partition = std::move(partition);
  predicate.conjuncts.push_back(*is_nearest);
  return MakeBound(Window{{*std::move(call)}}, {right}, span);
}

}  // namespace qe::sql
