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

}  // namespace qe
