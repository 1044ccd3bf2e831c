// Sort keys, and the calls of aggregate and window functions.
#pragma once

#include <optional>
#include <vector>

#include "engine/functions/aggregate.h"
#include "engine/plan/model/scalar_expr.h"

namespace qe {

struct SortKey {
  ScalarExpr expr;
  bool descending = false;
  bool nulls_first = false;

  bool operator==(const SortKey&) const = default;
};

struct AggregateCall {
  Column output;
  AggregateFunction function;
  ScalarExpr argument;  // TRUE for COUNT(*).
  Span span;
  std::optional<ScalarExpr> second;
  // Only the rows where it is TRUE count, and the call's other expressions run only on those.
  std::optional<ScalarExpr> filter;
  // Under DISTINCT, the first row with each argument counts. Rows that tie in `order` stay in input
  // order.
  bool distinct = false;
  std::vector<SortKey> order;

  bool operator==(const AggregateCall& other) const;
};

enum class FrameUnit : uint8_t { kRows, kRange, kGroups };
enum class FrameEdge : uint8_t {
  kUnboundedPreceding,
  kPreceding,
  kCurrentRow,
  kFollowing,
  kUnboundedFollowing,
};

// The rows that a frame leaves out: the current one, it and its peers, or only its peers.
enum class FrameExclusion : uint8_t { kNoOthers, kCurrentRow, kGroup, kTies };

struct FrameBound {
  FrameEdge edge;
  std::optional<ScalarExpr> offset;  // A literal that is not negative.

  bool operator==(const FrameBound&) const = default;
};

// The rows of its partition that a row's aggregate sees, in window order. Peers stay in input
// order.
struct Frame {
  FrameUnit unit = FrameUnit::kRange;
  FrameBound start{FrameEdge::kUnboundedPreceding};
  FrameBound end{FrameEdge::kUnboundedFollowing};
  FrameExclusion exclusion = FrameExclusion::kNoOthers;

  // From the first row through the current one, or under RANGE its last peer.
  static Frame Running(FrameUnit unit) { return {.unit = unit, .end = {FrameEdge::kCurrentRow}}; }

  bool is_whole() const { return *this == Frame{}; }
  bool is_running() const { return unit != FrameUnit::kGroups && *this == Running(unit); }
  bool has_current_row() const {
    return start.edge <= FrameEdge::kCurrentRow && end.edge >= FrameEdge::kCurrentRow &&
           (exclusion == FrameExclusion::kNoOthers || exclusion == FrameExclusion::kTies);
  }
  bool operator==(const Frame&) const = default;
};

struct WindowCall {
  AggregateCall aggregate;  // A ranking function has the type and bounds of COUNT(*).
  std::optional<Ranking> ranking;
  std::vector<ScalarExpr> partition;
  std::vector<SortKey> order;
  Frame frame;

  // Whether each frame is the one before and some more rows, all of which count. Only then is a
  // BIGINT SUM checked at every step; in other frames its total must fit.
  bool accumulates() const {
    return !aggregate.distinct && (frame.is_running() || (frame.is_whole() && order.empty()));
  }
  bool operator==(const WindowCall&) const = default;
};

// The call has no partition or order yet. Its frame is ROWS for ROW_NUMBER, which tells peers
// apart, and RANGE for the other rankings.
WindowCall MakeRankingCall(Ranking ranking, Column output, Span span);

// The value that `value` has so many rows later in the window, or if negative earlier, as LEAD and
// LAG give it. The call has no partition or order yet.
WindowCall MakeNeighborCall(Column output, ScalarExpr value, int64_t distance);
// `neighbor IS NULL OR NOT neighbor op other`. With `value op other`, it holds for the one row at
// which, in sorted order, that comparison turns.
ScalarExpr NeighborFails(const Column& neighbor, CompareOp op, const ScalarExpr& other);

}  // namespace qe
