#include "engine/plan/model/calls.h"

#include <utility>

namespace qe {

bool AggregateCall::operator==(const AggregateCall& other) const {
  return output == other.output && function == other.function && argument == other.argument &&
         second == other.second && filter == other.filter && distinct == other.distinct &&
         order == other.order;
}

WindowCall MakeRankingCall(Ranking ranking, Column output, Span span) {
  return {.aggregate = {std::move(output), AggregateFunction::kCountRows, MakeBoolean(true), span},
          .ranking = ranking,
          .frame = Frame::Running(ranking == Ranking::kRowNumber ? FrameUnit::kRows
                                                                 : FrameUnit::kRange)};
}

WindowCall MakeNeighborCall(Column output, ScalarExpr value, int64_t distance) {
  const FrameBound bound{distance < 0 ? FrameEdge::kPreceding : FrameEdge::kFollowing,
                         MakeInteger(distance < 0 ? -Int128{distance} : distance)};
  const Span span = value.span();
  return {.aggregate = {std::move(output), AggregateFunction::kFirstValue, std::move(value), span},
          .frame = {FrameUnit::kRows, bound, bound}};
}

ScalarExpr NeighborFails(const Column& neighbor, CompareOp op, const ScalarExpr& other) {
  const Span span = other.span();
  const ScalarExpr value = MakeColumnRef(neighbor, span);
  return MakeCondition(expr::kOr,
                       {MakeCondition(expr::IsNull{false}, {value}, span),
                        MakeCondition(expr::Compare{Negated(op)}, {value, other}, span)},
                       span);
}

}  // namespace qe
