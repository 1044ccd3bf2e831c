// A bitmap that several threads fill.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace qe::vectorized {

// Keys often lie in order, so neighbors in one word share an atomic operation.
inline void MarkBits(const uint64_t* positions, size_t count, uint64_t* bitmap) {
  for (size_t i = 0; i < count;) {
    const uint64_t index = positions[i] / 64;
    uint64_t bits = 0;
    for (; i < count && positions[i] / 64 == index; ++i) bits |= uint64_t{1} << positions[i] % 64;
    const std::atomic_ref word(bitmap[index]);
    if ((word.load(std::memory_order_relaxed) & bits) != bits)
      word.fetch_or(bits, std::memory_order_relaxed);
  }
}

}  // namespace qe::vectorized
