#include "engine/vectorized/operators/sorter.h"

#include <algorithm>
#include <numeric>

namespace qe::vectorized {

Selection Sorter::First(size_t wanted, size_t rows) const {
  auto* order = arena_.Allocate<uint32_t>(rows);
  std::iota(order, order + rows, 0);
  Sort({order, rows}, 0, wanted);
  return {order, std::min(wanted, rows)};
}

void Sorter::Sort(std::span<uint32_t> rows, size_t key, size_t wanted) const {
  if (key == keys_.size() || rows.size() < 2 || wanted == 0) return;
  const Vector& vector = vectors_[key];
  const bool nulls_first = keys_[key].nulls_first;
  size_t split = nulls_first ? 0 : rows.size();
  if (vector.nulls != nullptr) {
    const auto goes_first = [&](uint32_t row) { return vector.IsNull(row) == nulls_first; };
    split = std::stable_partition(rows.begin(), rows.end(), goes_first) - rows.begin();
  }
  const auto sort_part = [&](std::span<uint32_t> part, bool is_null, size_t part_wanted) {
    if (is_null) return Sort(part, key + 1, part_wanted);
    Dispatch(vector.representation, [&]<typename T>() { SortValues<T>(part, key, part_wanted); });
  };
  sort_part(rows.first(split), nulls_first, wanted);
  if (wanted > split) sort_part(rows.subspan(split), !nulls_first, wanted - split);
}

template <typename T>
void Sorter::SortValues(std::span<uint32_t> rows, size_t key, size_t wanted) const {
  struct Entry {
    std::decay_t<decltype(Ordered(T()))> value;
    uint32_t row;
  };
  const Arena::Scope scope(arena_);
  Entry* const begin = arena_.Allocate<Entry>(rows.size());
  Entry* end = begin;
  for (const uint32_t row : rows) *end++ = {Ordered(vectors_[key].as<T>()[row]), row};
  const auto before = [descending = keys_[key].descending](const Entry& a, const Entry& b) {
    const auto order = a.value <=> b.value;
    return order == 0 ? a.row < b.row : (order > 0) == descending;
  };
  if (wanted < rows.size()) {
    // Later keys may prefer any row that ties with the last wanted one.
    Entry* const last = begin + wanted - 1;
    std::nth_element(begin, last, end, before);
    end = std::partition(last + 1, end,
                         [&](const Entry& entry) { return entry.value == last->value; });
  }
  if (!std::is_sorted(begin, end, before)) std::sort(begin, end, before);
  std::transform(begin, end, rows.begin(), [](const Entry& entry) { return entry.row; });

  for (size_t first = 0, next = 0; begin + first < end; first = next) {
    while (begin + next < end && begin[next].value == begin[first].value) ++next;
    Sort(rows.subspan(first, next - first), key + 1, wanted - first);
  }
}

}  // namespace qe::vectorized
