#include "engine/vectorized/aggregate/value_counts.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "engine/base/watch.h"
#include "engine/types/packed.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {

ValueNumbers::ValueNumbers(const ScalarExpr& expr, const Vector& values, size_t rows)
    : of_row(rows) {
  if (rows == 0) return;
  Arena arena;
  const Selection sorted =
      SortedRows(std::array{SortKey{expr}}, std::array{values}, rows, rows, {}, arena);
  Dispatch(values.representation, [&]<typename T>() {
    const auto are_equal = [&](uint32_t a, uint32_t b) {
      if (values.IsNull(a) || values.IsNull(b)) return values.IsNull(a) == values.IsNull(b);
      return Ordered(values.as<T>()[a]) == Ordered(values.as<T>()[b]);
    };
    for (size_t i = 0; i < rows; ++i) {
      if (i == 0 || !are_equal(sorted[i - 1], sorted[i])) first_rows.push_back(sorted[i]);
      of_row[sorted[i]] = first_rows.size() - 1;
    }
  });
}

// A tournament tree over the numbers keeps the winner at its root. An entry is a count and then a
// number, so that the larger entry wins.
void Modes(const AggregateCall& call, const Vector& argument, size_t rows, const RowSets& sets,
           FlatColumn& results) {
  constexpr int kNumberBits = 32;
  const ValueNumbers numbers(call.argument, argument, rows);
  const uint32_t flip = call.second->AsLiteral()->is_true() ? 0 : UINT32_MAX;
  const size_t leaves = numbers.size();
  CountedVector<uint64_t> tree(2 * leaves);
  for (uint32_t number = 0; number < leaves; ++number) tree[leaves + number] = number ^ flip;
  RowSetCursor cursor(sets);
  for (size_t i = 0; i < sets.size(); ++i) {
    cursor.MoveTo(i, [&](uint32_t row, int change) {
      size_t node = leaves + numbers.of_row[row];
      tree[node] += static_cast<uint64_t>(change) << kNumberBits;
      for (node /= 2; node > 0; node /= 2) {
        const uint64_t winner = std::max(tree[2 * node], tree[2 * node + 1]);
        if (std::exchange(tree[node], winner) == winner) break;
      }
    });
    if (sets.RowsIn(i) == 0) {
      results.PushNull();
    } else {
      const uint32_t number = static_cast<uint32_t>(tree[1]) ^ flip;
      results.PushValue(argument.At(numbers.first_rows[number]).Canonical());
    }
  }
}

void Histograms(const AggregateCall& call, const Vector& argument, size_t rows, const RowSets& sets,
                FlatColumn& results) {
  const ValueNumbers numbers(call.argument, argument, rows);
  std::map<uint32_t, int64_t, std::less<>, CountingAllocator<std::pair<const uint32_t, int64_t>>>
      counts;
  RowSetCursor cursor(sets);
  Packer map;
  for (size_t i = 0; i < sets.size(); ++i) {
    Checkpoint();
    cursor.MoveTo(i, [&](uint32_t row, int change) {
      const auto entry = counts.try_emplace(numbers.of_row[row], 0).first;
      entry->second += change;
      if (entry->second == 0) counts.erase(entry);
    });
    map.Clear();
    for (const auto& [number, count] : counts) {
      map.Open();
      map.Add(Item::Of(argument.At(numbers.first_rows[number]).Canonical(), call.argument.type()));
      map.Add(Item::Integer(count));
      map.Close();
      RequireShortResult(map.packed().size(), call.span);
    }
    if (counts.empty()) {
      results.PushNull();
    } else {
      results.Push(StringRef(std::string_view(map.packed())));
    }
  }
}

void DistinctCounts(const ValueNumbers& numbers, const RowSets& sets, FlatColumn& results) {
  CountedVector<uint32_t> counts(numbers.size());
  int64_t present = 0;
  RowSetCursor cursor(sets);
  for (size_t i = 0; i < sets.size(); ++i) {
    cursor.MoveTo(i, [&](uint32_t row, int change) {
      uint32_t& count = counts[numbers.of_row[row]];
      present -= count > 0 ? 1 : 0;
      count += change;
      present += count > 0 ? 1 : 0;
    });
    results.Push(present);
  }
}

}  // namespace qe::vectorized
