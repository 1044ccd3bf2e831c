// The arguments that one thread has seen in each group. A DISTINCT call counts only the first row
// with each, so the thread need not keep the others.
#pragma once

#include "engine/vectorized/operators/groups.h"

namespace qe::vectorized {

class Repeats {
 public:
  explicit Repeats(const GroupLayout& layout);

  // Selects the rows to keep. It leaves out only rows that no call would count, though perhaps not
  // all of those. `inputs` are the values of GroupLayout::inputs.
  Selection Needed(std::span<const Vector> inputs, const uint32_t* groups, size_t rows,
                   Arena& arena);

 private:
  struct Seen {
    size_t input;
    KeyTable table;
  };

  VectorSettings settings_;
  std::vector<Seen> seen_;  // None if every row is kept.
  size_t rows_ = 0;
  size_t kept_ = 0;
};

}  // namespace qe::vectorized
