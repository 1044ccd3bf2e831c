#include "engine/interpreter/window.h"

#include <algorithm>
#include <map>

#include "engine/functions/frame_offset.h"
#include "engine/interpreter/aggregate.h"
#include "engine/interpreter/evaluate.h"
#include "engine/interpreter/ordering.h"

namespace qe::oracle {
namespace {

struct Member {
  size_t row;
  Row order;
  std::optional<Contribution> contribution;
  // In window order, each from 0.
  size_t place = 0;
  size_t peer_group = 0;
  size_t first_peer = 0;
};

// Negative, zero or positive, as `other` lies before, at or after a bound of `current`'s frame.
Int128 Beside(const Member& other, const FrameBound& bound, const Member& current,
              const WindowCall& call) {
  if (bound.edge == FrameEdge::kUnboundedPreceding) return 1;
  if (bound.edge == FrameEdge::kUnboundedFollowing) return -1;
  const bool follows = bound.edge == FrameEdge::kFollowing;
  if (call.frame.unit == FrameUnit::kRange && bound.offset) {
    const SortKey& key = call.order[0];
    const Row edge = {OffsetKey(current.order[0], key.expr.type(), *bound.offset->AsLiteral(),
                                follows != key.descending)};
    return int{SortsBefore(call.order, edge, other.order)} -
           int{SortsBefore(call.order, other.order, edge)};
  }
  const auto number = call.frame.unit == FrameUnit::kRows ? &Member::place : &Member::peer_group;
  const Int128 offset = bound.offset ? bound.offset->AsLiteral()->integer() : 0;
  return Int128{other.*number} - current.*number - (follows ? offset : -offset);
}

bool IsExcluded(const Member& other, const Member& current, FrameExclusion exclusion) {
  const bool is_peer = other.peer_group == current.peer_group;
  switch (exclusion) {
    case FrameExclusion::kCurrentRow: return other.place == current.place;
    case FrameExclusion::kGroup: return is_peer;
    case FrameExclusion::kTies: return is_peer && other.place != current.place;
    case FrameExclusion::kNoOthers: break;
  }
  return false;
}

Value ValueOf(const Member& current, std::span<const Member> partition, const WindowCall& call,
              const Context& context) {
  if (call.ranking == Ranking::kRowNumber) return Value::Integer(current.place + 1);
  if (call.ranking == Ranking::kRank) return Value::Integer(current.first_peer + 1);
  if (call.ranking == Ranking::kDenseRank) return Value::Integer(current.peer_group + 1);
  if (context.observer != nullptr) context.observer->Worked(partition.size());
  std::vector<Contribution> frame;
  for (const Member& other : partition) {
    if (other.contribution && Beside(other, call.frame.start, current, call) >= 0 &&
        Beside(other, call.frame.end, current, call) <= 0 &&
        !IsExcluded(other, current, call.frame.exclusion)) {
      frame.push_back(*other.contribution);
    }
  }
  return Aggregated(call.aggregate, std::move(frame), call.accumulates());
}

void Arrange(std::vector<Member>& members, const WindowCall& call) {
  // A running RANGE takes peers by rising argument, so that whether a SUM overflows on the way does
  // not depend on the order in which they came.
  if (call.aggregate.function == AggregateFunction::kSum &&
      call.frame == Frame::Running(FrameUnit::kRange)) {
    std::ranges::stable_sort(members, ValueLess, [](const Member& member) {
      return member.contribution ? member.contribution->input.argument : Value();
    });
  }
  const auto before = [&](const Member& a, const Member& b) {
    return SortsBefore(call.order, a.order, b.order);
  };
  std::ranges::stable_sort(members, before);
  for (size_t i = 1; i < members.size(); ++i) {
    const bool is_peer = !before(members[i - 1], members[i]);
    members[i].place = i;
    members[i].peer_group = members[i - 1].peer_group + (is_peer ? 0 : 1);
    members[i].first_peer = is_peer ? members[i - 1].first_peer : i;
  }
}

}  // namespace

std::vector<Value> Windowed(const WindowCall& call, const Operator& window,
                            const std::vector<Row>& rows, const Context& context) {
  std::map<Row, std::vector<Member>, RowLess> partitions;
  for (size_t i = 0; i < rows.size(); ++i) {
    const InputRows input{context, window, {&rows[i]}};
    std::vector<Member>& members = partitions[EvaluateEach(call.partition, std::identity(), input)];
    members.push_back({i, EvaluateEach(call.order, &SortKey::expr, input),
                       ContributionOf(call.aggregate, input)});
  }
  std::vector<Value> results(rows.size());
  for (auto& [key, members] : partitions) {
    Arrange(members, call);
    for (const Member& member : members) {
      const bool is_known = call.frame.is_whole() && member.place > 0;
      results[member.row] =
          is_known ? results[members[0].row] : ValueOf(member, members, call, context);
    }
  }
  return results;
}

}  // namespace qe::oracle
