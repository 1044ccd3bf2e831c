#include "engine/vectorized/aggregate/percentiles.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

// The values of a set that moves, in sorted order: a Fenwick tree counts them by rank.
class OrderStatistics {
 public:
  OrderStatistics(const ScalarExpr& expr, const Vector& values, size_t rows, const RowSets& sets)
      : values_(values), cursor_(sets), rank_of_row_(rows), counts_(rows + 1) {
    by_rank_ = SortedRows(std::array{SortKey{expr}}, std::array{values}, rows, rows, {}, arena_);
    for (uint32_t rank = 0; rank < rows; ++rank) rank_of_row_[by_rank_[rank]] = rank;
  }

  void MoveTo(size_t set) {
    cursor_.MoveTo(set, [&](uint32_t row, int change) {
      for (size_t node = rank_of_row_[row] + 1; node < counts_.size(); node += node & -node)
        counts_[node] += change;
    });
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
  Arena arena_;
  Vector values_;
  RowSetCursor cursor_;
  Selection by_rank_{};
  CountedVector<uint32_t> rank_of_row_;
  CountedVector<uint32_t> counts_;
};

// The values of a set that overlaps no other. It orders only as much as Nth needs.
template <typename T>
class PartialOrder {
 public:
  PartialOrder(const Vector& values, const RowSets& sets) : all_(values.as<T>()), sets_(sets) {}

  void MoveTo(size_t set) {
    held_.resize(sets_.RowsIn(set));
    Held* next = held_.data();
    sets_.ForEachRow(set, [&](uint32_t row) { *next++ = Ordered(all_[row]); });
    placed_.reset();
  }

  Value Nth(size_t n) {
    // Nothing after the value that was put in its place is smaller.
    if (placed_ && n == *placed_ + 1)
      return ValueOf(*std::min_element(held_.begin() + n, held_.end()));
    std::nth_element(held_.begin(), held_.begin() + n, held_.end());
    placed_ = n;
    return ValueOf(held_[n]);
  }

 private:
  using Held = std::remove_cvref_t<decltype(Ordered(T()))>;

  static Value ValueOf(const Held& held) {
    if constexpr (std::is_same_v<T, double>) {
      return Value::Double(std::bit_cast<double>(held < 0 ? held ^ INT64_MAX : held));
    } else {
      return ToValue(held);
    }
  }

  const T* all_;
  const RowSets& sets_;
  CountedVector<Held> held_;
  std::optional<size_t> placed_;
};

template <typename Sorted>
Value PercentileOf(const AggregateCall& call, Sorted& sorted, size_t count) {
  const Value& fraction = *call.second->AsLiteral();
  if (call.function == AggregateFunction::kPercentileDisc) {
    const std::optional<size_t> place = PercentilePlace(fraction, count);
    return place ? sorted.Nth(*place).Canonical() : Value();
  }
  if (count == 0 || fraction.is_null() || !(fraction.real() >= 0 && fraction.real() <= 1))
    return {};
  // A percentile lies between two neighbors, and is itself a percentile of just those two.
  const double place = fraction.real() * static_cast<double>(count - 1);
  const Value weight = Value::Double(place - std::floor(place));
  const Value low = sorted.Nth(static_cast<size_t>(place));
  const Value high = weight.real() == 0 ? low : sorted.Nth(static_cast<size_t>(place) + 1);
  return AggregateOf({call.function, kDouble, call.span}, {{low, weight}, {high, weight}});
}

}  // namespace

void Percentiles(const AggregateCall& call, const Vector& argument, size_t rows,
                 const RowSets& sets, FlatColumn& results) {
  const auto compute = [&](auto sorted) {
    for (size_t i = 0; i < sets.size(); ++i) {
      sorted.MoveTo(i);
      results.PushValue(PercentileOf(call, sorted, sets.RowsIn(i)));
    }
  };
  size_t covered = 0;
  for (size_t i = 0; i < sets.size(); ++i) covered += sets.RowsIn(i);
  if (covered > rows) return compute(OrderStatistics(call.argument, argument, rows, sets));
  Dispatch(argument.representation,
           [&]<typename T>() { compute(PartialOrder<T>(argument, sets)); });
}

}  // namespace qe::vectorized
