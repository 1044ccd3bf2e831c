#include "prover/encoding/windows.h"

#include <algorithm>

#include "prover/encoding/aggregates.h"
#include "prover/encoding/expressions.h"
#include "prover/encoding/functions.h"

namespace qe::prover {
namespace {

class WindowEncoder {
 public:
  WindowEncoder(const WindowCall& call, const Operator& window, const Relation& rows,
                const Context& context)
      : problem_(context.problem), z3_(problem_.z3()), call_(call), present_(rows.Presences()) {
    const size_t count = rows.slots.size();
    problem_.Spend(count * count * (2 + call.partition.size() + call.order.size()));
    std::vector<Cells> arguments;
    for (const Slot& slot : rows.slots) {
      const InputCells input{context, window, {&slot.cells}};
      RowEvaluator row(input);
      Cells& partition = partitions_.emplace_back();
      for (const ScalarExpr& key : call.partition) partition.push_back(row.Key(key));
      keys_.push_back(row.Keys(call.order));
      const Contribution& given =
          contributions_.emplace_back(ContributionOf(call.aggregate, input));
      errors_.push_back(Or(row.Fails(), given.fails));
      arguments.push_back({{Or(Not(given.counts), given.argument.null), given.argument.value}});
    }
    // As in the oracle, a running RANGE adds peers by rising argument.
    const bool by_argument = call.aggregate.function == AggregateFunction::kSum &&
                             call.aggregate.argument.type() == kBigint &&
                             call.frame == Frame::Running(FrameUnit::kRange);
    precedes_ = SortedBy(z3_, call.order, keys_,
                         by_argument ? SortedBy(z3_, {{call.aggregate.argument}},
                                                std::move(arguments), rows.precedes)
                                     : rows.precedes);
    for (size_t i = 0; i < count; ++i) {
      Terms earlier_peers;
      for (size_t j = 0; j < i; ++j) earlier_peers.push_back(And(IsBeside(j, i), IsPeer(j, i)));
      stands_for_peers_.push_back(Not(Any(z3_, earlier_peers)));
    }
    for (size_t i = 0; i < count; ++i) {
      const bool counts_rows = call.frame.unit == FrameUnit::kRows;
      places_.push_back(counts_rows ? RowsBefore(i) : PeerGroupsBefore(i));
    }
  }

  Computed ValueAt(size_t current) const {
    const Term never = problem_.Boolean(false);
    if (call_.ranking) return {{never, Plus(RankFromZero(current), 1)}, errors_[current]};
    std::vector<Contribution> frame = contributions_;
    for (size_t other = 0; other < frame.size(); ++other) {
      frame[other].counts = And(frame[other].counts, IsBeside(other, current),
                                Not(IsBeyond(other, call_.frame.start, current, /*after=*/false)),
                                Not(IsBeyond(other, call_.frame.end, current, /*after=*/true)),
                                Not(IsExcluded(other, current)));
    }
    const Computed value = EncodeAggregate(problem_, call_.aggregate, std::move(frame), precedes_,
                                           call_.accumulates());
    return {value.cell, Or(errors_[current], value.fails)};
  }

 private:
  // Whether `other` is a row of `current`'s partition.
  Term IsBeside(size_t other, size_t current) const {
    if (other == current) return problem_.Boolean(true);
    return And(present_[other], Identical(z3_, partitions_[other], partitions_[current]));
  }
  Term IsPeer(size_t a, size_t b) const { return Identical(z3_, keys_[a], keys_[b]); }
  Term SortsEarlier(size_t a, size_t b) const {
    return SortsBefore(z3_, call_.order, keys_[a], keys_[b]);
  }

  Term CountBeside(size_t current, absl::FunctionRef<Term(size_t)> counts) const {
    Terms counted;
    for (size_t other = 0; other < present_.size(); ++other) {
      if (other != current) counted.push_back(And(IsBeside(other, current), counts(other)));
    }
    return Count(z3_, counted);
  }
  Term RowsBefore(size_t current) const {
    return CountBeside(current, [&](size_t other) { return precedes_(other, current); });
  }
  Term PeerGroupsBefore(size_t current) const {
    return CountBeside(current, [&](size_t other) {
      return And(stands_for_peers_[other], SortsEarlier(other, current));
    });
  }

  Term RankFromZero(size_t current) const {
    switch (*call_.ranking) {
      case Ranking::kRowNumber: return RowsBefore(current);
      case Ranking::kDenseRank: return PeerGroupsBefore(current);
      case Ranking::kRank: break;
    }
    return CountBeside(current, [&](size_t other) { return SortsEarlier(other, current); });
  }

  // The key at which a RANGE's bound lies.
  Cell EdgeOf(const FrameBound& bound, size_t current) const {
    const SortKey& key = call_.order[0];
    const DataType type = key.expr.type();
    if (type != kTimestamp && (!IsNumeric(type) || type == kDouble))
      throw Unencodable{"the solver does not take a RANGE with an offset over " + NameOf(type)};
    const bool adds = (bound.edge == FrameEdge::kFollowing) != key.descending;
    const Int128 offset = bound.offset->AsLiteral()->integer() * (adds ? 1 : -1);
    const Cell& own = keys_[current][0];
    return {own.null, type == kTimestamp ? ShiftedTimestamp(problem_, own.value, offset)
                                         : Plus(own.value, offset)};
  }

  // Whether `other` lies after a bound of `current`'s frame, or else before it.
  Term IsBeyond(size_t other, const FrameBound& bound, size_t current, bool after) const {
    if (bound.edge == FrameEdge::kUnboundedPreceding) return problem_.Boolean(after);
    if (bound.edge == FrameEdge::kUnboundedFollowing) return problem_.Boolean(!after);
    if (!bound.offset) {
      const auto [a, b] = after ? std::pair(current, other) : std::pair(other, current);
      return call_.frame.unit == FrameUnit::kRows ? precedes_(a, b) : SortsEarlier(a, b);
    }
    if (call_.frame.unit == FrameUnit::kRange) {
      const Cells edge = {EdgeOf(bound, current)};
      return after ? SortsBefore(z3_, call_.order, edge, keys_[other])
                   : SortsBefore(z3_, call_.order, keys_[other], edge);
    }
    const Int128 offset = bound.offset->AsLiteral()->integer();
    const Term edge =
        Plus(places_[current], bound.edge == FrameEdge::kFollowing ? offset : -offset);
    return after ? Less(edge, places_[other]) : Less(places_[other], edge);
  }

  Term IsExcluded(size_t other, size_t current) const {
    switch (call_.frame.exclusion) {
      case FrameExclusion::kCurrentRow: return problem_.Boolean(other == current);
      case FrameExclusion::kGroup: return IsPeer(other, current);
      case FrameExclusion::kTies:
        return And(IsPeer(other, current), problem_.Boolean(other != current));
      case FrameExclusion::kNoOthers: break;
    }
    return problem_.Boolean(false);
  }

  Problem& problem_;
  z3::context& z3_;
  const WindowCall& call_;
  Precedes precedes_;  // In window order.
  // The rest have an entry for each slot.
  Terms present_;
  std::vector<Cells> partitions_;
  std::vector<Cells> keys_;
  std::vector<Contribution> contributions_;
  Terms errors_;
  Terms stands_for_peers_;  // Holds for one row of each group of peers.
  Terms places_;            // In the frame's unit, from 0.
};

}  // namespace

std::vector<Computed> EncodeWindowCall(const WindowCall& call, const Operator& window,
                                       const Relation& rows, const Context& context) {
  const WindowEncoder encoder(call, window, rows, context);
  std::vector<Computed> values;
  values.reserve(rows.slots.size());
  for (size_t i = 0; i < rows.slots.size(); ++i) values.push_back(encoder.ValueAt(i));
  return values;
}

}  // namespace qe::prover
