#include "engine/vectorized/aggregate/extents.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "engine/base/limits.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

// Which of `count` rows a positional function picks.
std::optional<size_t> PickedPlace(const AggregateCall& call, size_t count) {
  if (count == 0) return std::nullopt;
  switch (call.function) {
    case AggregateFunction::kFirstValue: return 0;
    case AggregateFunction::kLastValue: return count - 1;
    case AggregateFunction::kNthValue: return NthPlace(*call.second->AsLiteral(), count);
    default: return count == 1 ? std::optional<size_t>(0) : std::nullopt;
  }
}

void Pick(const AggregateCall& call, const Vector& argument, std::span<const Extent> extents,
          FlatColumn& results) {
  Dispatch(results.representation(), [&]<typename T>() {
    for (const Extent extent : extents) {
      const std::optional<size_t> place = PickedPlace(call, extent.size());
      if (place && !argument.IsNull(extent.begin + *place)) {
        results.Push(argument.as<T>()[extent.begin + *place]);
      } else {
        results.PushNull();
      }
    }
  });
}

// The values of an extent that moves, in sorted order: a Fenwick tree counts them by rank.
class OrderStatistics {
 public:
  OrderStatistics(const ScalarExpr& expr, const Vector& values, size_t rows)
      : values_(values), rank_of_row_(rows), counts_(rows + 1) {
    by_rank_ = SortedRows(std::array{SortKey{expr}}, std::array{values}, rows, rows, {}, arena_);
    for (uint32_t rank = 0; rank < rows; ++rank) rank_of_row_[by_rank_[rank]] = rank;
  }

  void MoveTo(Extent extent) {
    while (held_.end < extent.end) Count(held_.end++, 1);
    while (held_.begin > extent.begin) Count(--held_.begin, 1);
    while (held_.end > extent.end) Count(--held_.end, -1);
    while (held_.begin < extent.begin) Count(held_.begin++, -1);
  }

  // `n` counts from 0.
  Value Nth(size_t n) const {
    size_t rank = 0;
    for (size_t step = std::bit_floor(counts_.size()); step > 0; step /= 2) {
      if (rank + step >= counts_.size() || counts_[rank + step] > n) continue;
      rank += step;
      n -= counts_[rank];
    }
    return values_.At(by_rank_[rank]);
  }

 private:
  void Count(uint32_t row, int change) {
    for (size_t node = rank_of_row_[row] + 1; node < counts_.size(); node += node & -node)
      counts_[node] += change;
  }

  Arena arena_;
  Vector values_;
  Selection by_rank_{};
  CountedVector<uint32_t> rank_of_row_;
  CountedVector<uint32_t> counts_;
  Extent held_{0, 0};
};

// The values of an extent that overlaps no other. It orders only as much as Nth needs.
class PartialOrder {
 public:
  explicit PartialOrder(const Vector& values) : all_(values.as<double>()) {}

  void MoveTo(Extent extent) {
    held_.resize(extent.size());
    std::transform(all_ + extent.begin, all_ + extent.end, held_.begin(), OrderedBits);
    placed_.reset();
  }

  Value Nth(size_t n) {
    // Nothing after the value that was put in its place is smaller.
    if (placed_ && n == *placed_ + 1)
      return ValueOf(*std::min_element(held_.begin() + n, held_.end()));
    std::ranges::nth_element(held_, held_.begin() + n);
    placed_ = n;
    return ValueOf(held_[n]);
  }

 private:
  static Value ValueOf(int64_t bits) {
    return Value::Double(std::bit_cast<double>(bits < 0 ? bits ^ INT64_MAX : bits));
  }

  const double* all_;
  CountedVector<int64_t> held_;  // As OrderedBits has them.
  std::optional<size_t> placed_;
};

// A percentile lies between two neighbors, and is itself a percentile of just those two.
template <typename Sorted>
void Percentiles(const AggregateCall& call, Sorted sorted, std::span<const Extent> extents,
                 FlatColumn& results) {
  const AggregateSite site{call.function, call.argument.type(), call.span};
  const Value& fraction = *call.second->AsLiteral();
  const bool is_valid = !fraction.is_null() && fraction.real() >= 0 && fraction.real() <= 1;
  for (const Extent extent : extents) {
    if (!is_valid || extent.size() == 0) {
      results.PushNull();
      continue;
    }
    sorted.MoveTo(extent);
    const double place = fraction.real() * static_cast<double>(extent.size() - 1);
    const Value weight = Value::Double(place - std::floor(place));
    const Value low = sorted.Nth(static_cast<size_t>(place));
    const Value high = weight.real() == 0 ? low : sorted.Nth(static_cast<size_t>(place) + 1);
    results.PushValue(AggregateOf(site, {{low, weight}, {high, weight}}));
  }
}

void Percentiles(const AggregateCall& call, const Vector& argument, size_t rows,
                 std::span<const Extent> extents, FlatColumn& results) {
  const size_t covered = std::transform_reduce(extents.begin(), extents.end(), size_t{0},
                                               std::plus(), std::mem_fn(&Extent::size));
  if (covered > rows)
    return Percentiles(call, OrderStatistics(call.argument, argument, rows), extents, results);
  Percentiles(call, PartialOrder(argument), extents, results);
}

// As in the oracle, a string that a separator or a value would make too long is a `limit` error.
void Concatenate(const AggregateCall& call, const Arguments& arguments,
                 std::span<const Extent> extents, FlatColumn& results) {
  const Value* literal = call.second->AsLiteral();
  CountedVector<char> text;
  const auto append = [&](std::string_view more) {
    text.insert(text.end(), more.begin(), more.end());
  };
  for (const Extent extent : extents) {
    text.clear();
    for (size_t row = extent.begin; row < extent.end; ++row) {
      if (row > extent.begin &&
          !(literal != nullptr ? literal->is_null() : arguments.second.IsNull(row)))
        append(literal != nullptr ? literal->string()
                                  : arguments.second.as<StringRef>()[row].view());
      append(arguments.first.as<StringRef>()[row].view());
      if (text.size() > kMaxStringBytes)
        Fail(ErrorCategory::kLimit, call.span, "a string may have at most {} bytes",
             kMaxStringBytes);
    }
    if (extent.size() == 0) {
      results.PushNull();
    } else {
      results.Push(StringRef({text.data(), text.size()}));
    }
  }
}

// Adds group i of `from`, or else its only group, to group i of `to`, for each of `count` groups.
void AddToEach(const Accumulator& from, bool has_one_group, Accumulator& to, size_t count) {
  CountedVector<StateMove> moves(count);
  for (uint32_t i = 0; i < count; ++i) moves[i] = {has_one_group ? 0 : i, 0, i};
  from.AddTo(std::array{&to}, moves);
}

}  // namespace

CallState::CallState(const AggregateCall& call, const Operator& owner, Representation argument,
                     bool checks_each_step)
    : kind_(StateKindOf(call, owner, checks_each_step).value()),
      argument_(argument),
      counts_(MakeAccumulator(StateKind::kCount, argument)),
      states_(MakeAccumulator(kind_, argument)) {
  counts_->Resize(1);
  states_->Resize(1);
}

void CallState::Add(const Arguments& arguments, uint32_t rows) {
  for (const auto& [kind, own] :
       {std::pair(StateKind::kCount, counts_.get()), {kind_, states_.get()}}) {
    const std::unique_ptr<Accumulator> added = MakeAccumulator(kind, argument_);
    added->Cover(arguments, std::array{Extent{0, rows}});
    AddToEach(*added, true, *own, 1);
  }
}

void CallState::Add(const CallState& later) {
  AddToEach(*later.counts_, true, *counts_, 1);
  AddToEach(*later.states_, true, *states_, 1);
}

FlatColumn AggregateExtents(const AggregateCall& call, const Operator& owner,
                            const Arguments& arguments, size_t rows,
                            std::span<const Extent> extents, bool checks_each_step,
                            Surroundings surroundings) {
  FlatColumn results(RepresentationOf(call.output, owner));
  if (const std::optional<StateKind> kind = StateKindOf(call, owner, checks_each_step)) {
    const auto cover = [&](StateKind covering) {
      auto states = MakeAccumulator(covering, arguments.first.representation);
      states->Cover(arguments, extents);
      const auto part_of = covering == StateKind::kCount ? &CallState::counts : &CallState::states;
      if (surroundings.before != nullptr) {
        auto whole = MakeAccumulator(covering, arguments.first.representation);
        whole->Resize(extents.size());
        AddToEach((surroundings.before->*part_of)(), true, *whole, extents.size());
        AddToEach(*states, false, *whole, extents.size());
        states = std::move(whole);
      }
      if (surroundings.after != nullptr)
        AddToEach((surroundings.after->*part_of)(), true, *states, extents.size());
      return states;
    };
    const std::unique_ptr<Accumulator> counts = cover(StateKind::kCount);
    const std::unique_ptr<Accumulator> states = kind == StateKind::kCount ? nullptr : cover(*kind);
    Arena arena;
    const Vector values =
        (states ? states : counts)
            ->Results(call, *counts, results.representation(), {nullptr, extents.size()}, arena);
    results.Append(values.values, values.nulls, extents.size());
  } else if (ContractOf(call.function).family == AggregateFamily::kPositional) {
    Pick(call, arguments.first, extents, results);
  } else if (call.function == AggregateFunction::kPercentile) {
    Percentiles(call, arguments.first, rows, extents, results);
  } else {
    Concatenate(call, arguments, extents, results);
  }
  return results;
}

}  // namespace qe::vectorized
