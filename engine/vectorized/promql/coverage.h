// At which steps some rows have a sample.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/vectorized/promql/matrix.h"

namespace qe::promql::matrices {

// A byte for each step of a run, which is 1 where there is a sample.
using Presence = std::vector<uint8_t>;

// Takes memory only for the steps that the rows cover.
class Coverage {
 public:
  Coverage() = default;
  explicit Coverage(RowList rows);

  Presence Over(StepRange steps) const;

 private:
  struct Run {
    StepRange steps;
    Presence presence;
  };

  std::vector<Run> runs_;  // In order.
};

// The first step that `counts` at which two of the items have a sample. An item points to something
// with `steps` and `Has(step)`, as a row does.
template <typename Item, typename Counts>
std::optional<size_t> FirstClash(std::vector<Item> items, Counts counts) {
  std::ranges::sort(items, {}, [](Item item) { return item->steps.begin; });
  std::optional<size_t> first;
  Presence taken;  // For the steps from `origin` on.
  size_t origin = 0;
  for (const Item item : items) {
    const auto [begin, end] = item->steps;
    if (begin >= origin + taken.size()) {
      origin = begin;
      taken.clear();
    }
    taken.resize(std::max(taken.size(), end - origin));
    for (size_t step = begin; step < std::min(end, first.value_or(end)); ++step) {
      if (!item->Has(step)) continue;
      if (taken[step - origin] != 0 && counts(step)) first = step;
      taken[step - origin] = 1;
    }
  }
  return first;
}

}  // namespace qe::promql::matrices
