#pragma once

#include <algorithm>
#include <functional>

#include "engine/plan/model/column.h"

namespace qe {

// The item whose `id_of` is `id`, or null. Ids mostly rise along a list, so bisecting first keeps
// a walk over thousands of columns from taking quadratic time.
template <typename Items, typename IdOf>
auto FindColumnIn(const Items& items, ColumnId id, IdOf id_of) -> decltype(&items[0]) {
  constexpr size_t kShortList = 16;
  for (size_t low = 0, high = items.size() > kShortList ? items.size() : 0; low < high;) {
    const size_t middle = low + (high - low) / 2;
    const ColumnId there = std::invoke(id_of, items[middle]);
    if (there == id) return &items[middle];
    if (there < id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  const auto found = std::ranges::find(items, id, id_of);
  return found == items.end() ? nullptr : &*found;
}

}  // namespace qe
