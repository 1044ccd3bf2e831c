// Memory that counts against the limit: raw bytes for columns, and vectors of anything else.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <vector>

#include "engine/base/accountant.h"

namespace qe {

// Unlike a std::vector, it grows in place where it can, and writes no zeros first.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t bytes) { Reallocate(bytes); }
  static Buffer Zeroed(size_t bytes);

  // Keeps the bytes that both sizes share.
  void Reallocate(size_t bytes);

  template <typename T>
  T* as() const {
    return static_cast<T*>(memory_.get());
  }
  bool empty() const { return memory_ == nullptr; }
  size_t size() const { return charge_.bytes(); }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::unique_ptr<void, Free> memory_;
  Charge charge_;
};

// Keeps each block's Charge in front of it.
template <typename T>
struct CountingAllocator {
  using value_type = T;
  static_assert(alignof(T) <= alignof(std::max_align_t));

  CountingAllocator() = default;
  template <typename Other>
  explicit CountingAllocator(const CountingAllocator<Other>& /*other*/) {}

  T* allocate(size_t count);
  void deallocate(T* block, size_t count);
  bool operator==(const CountingAllocator&) const = default;
};

void* AllocateCounted(size_t bytes);
void FreeCounted(void* block);

template <typename T>
T* CountingAllocator<T>::allocate(size_t count) {
  return static_cast<T*>(AllocateCounted(count * sizeof(T)));  // NOLINT(bugprone-sizeof-expression)
}

template <typename T>
void CountingAllocator<T>::deallocate(T* block, size_t /*count*/) {
  FreeCounted(static_cast<void*>(block));
}

// For a vector whose size grows with the data. What its elements point to is not counted.
template <typename T>
using CountedVector = std::vector<T, CountingAllocator<T>>;

}  // namespace qe
