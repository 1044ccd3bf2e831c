#include "engine/vectorized/operators/extents.h"

#include <bit>
#include <cmath>
#include <numeric>

#include "engine/vectorized/collector.h"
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
  std::vector<uint32_t> rank_of_row_;
  std::vector<uint32_t> counts_;
  Extent held_{0, 0};
};

// A percentile lies between two neighbors, and is itself a percentile of just those two.
void SlidePercentile(const AggregateCall& call, const AggregateSite& site, const Vector& argument,
                     size_t rows, std::span<const Extent> extents, FlatColumn& results) {
  const Value& fraction = *call.second->AsLiteral();
  const bool is_valid = !fraction.is_null() && fraction.real() >= 0 && fraction.real() <= 1;
  OrderStatistics sorted(call.argument, argument, rows);
  for (const Extent extent : extents) {
    if (!is_valid || extent.size() == 0) {
      results.PushNull();
      continue;
    }
    sorted.MoveTo(extent);
    const double place = fraction.real() * static_cast<double>(extent.size() - 1);
    const Value weight = Value::Double(place - std::floor(place));
    results.PushValue(
        AggregateOf(site, {{sorted.Nth(static_cast<size_t>(place)), weight},
                           {sorted.Nth(static_cast<size_t>(std::ceil(place))), weight}}));
  }
}

void Collect(const AggregateCall& call, const Arguments& arguments, size_t rows,
             std::span<const Extent> extents, FlatColumn& results) {
  const AggregateSite site{call.function, call.argument.type(), call.span};
  const size_t covered = std::transform_reduce(extents.begin(), extents.end(), size_t{0},
                                               std::plus(), std::mem_fn(&Extent::size));
  if (call.function == AggregateFunction::kPercentile && covered > rows)
    return SlidePercentile(call, site, arguments.first, rows, extents, results);
  const Value* literal = call.second->AsLiteral();
  for (const Extent extent : extents) {
    std::vector<AggregateInput> inputs;
    inputs.reserve(extent.size());
    for (size_t row = extent.begin; row < extent.end; ++row) {
      inputs.push_back(
          {arguments.first.At(row), literal != nullptr ? *literal : arguments.second.At(row)});
    }
    results.PushValue(AggregateOf(site, std::move(inputs)));
  }
}

}  // namespace

FlatColumn AggregateExtents(const AggregateCall& call, const Operator& owner,
                            const Arguments& arguments, size_t rows,
                            std::span<const Extent> extents, bool checks_each_step) {
  FlatColumn results(RepresentationOf(call.output, owner));
  if (const std::optional<StateKind> kind = StateKindOf(call, owner, checks_each_step)) {
    const auto cover = [&](StateKind covering) {
      auto states = MakeAccumulator(covering, arguments.first.representation);
      states->Cover(arguments, extents);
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
  } else {
    Collect(call, arguments, rows, extents, results);
  }
  return results;
}

}  // namespace qe::vectorized
