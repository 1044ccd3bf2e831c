// What set operations and recursion share: both take whole rows of two inputs as keys.
#pragma once

#include <span>
#include <vector>

#include "engine/plan/properties/properties.h"
#include "engine/vectorized/key_packer.h"

namespace qe::vectorized {

// Returns key shapes that fit the rows of both inputs of `op`.
inline std::vector<KeyShape> ShapesOfRows(std::span<const SetItem> items, const Operator& op) {
  std::vector<KeyShape> shapes;
  for (const SetItem& item : items) {
    const Facts& left = *op.input(0)->properties().Find(item.source(0).id());
    const Facts& right = *op.input(1)->properties().Find(item.source(1).id());
    shapes.push_back(KeyShape::Of(item.output.type(),
                                  {left.range.Hull(right.range), left.not_null && right.not_null}));
  }
  return shapes;
}

}  // namespace qe::vectorized
