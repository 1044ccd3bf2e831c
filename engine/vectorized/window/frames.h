// Where each row's frame lies among a window's sorted rows.
#pragma once

#include <span>
#include <vector>

#include "engine/vectorized/aggregate/accumulator.h"
#include "engine/vectorized/window/window_order.h"

namespace qe::vectorized {

struct Frames {
  // Ranges of places in window order, as the parts of RowSets. Neighbors with the same frame
  // share one.
  std::vector<std::span<Extent>> parts;
  Selection of_place;
};

// `key` has the values of the call's first order key. Only a RANGE offset reads it.
Frames FramesOf(const WindowCall& call, const WindowOrder& order, const Vector& key, Arena& arena);

}  // namespace qe::vectorized
