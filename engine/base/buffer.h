// Memory that counts against the limit: raw bytes for columns, and vectors of anything else.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "engine/base/accountant.h"

namespace qe {

// Unlike a std::vector, it grows in place where it can, and writes no zeros first.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t bytes) { Reallocate(bytes); }
  static Buffer Zeroed(size_t bytes);
  ~Buffer() {
    if (memory_ != nullptr) Free();
  }
  Buffer(Buffer&& other) noexcept
      : memory_(std::exchange(other.memory_, nullptr)),
        size_(std::exchange(other.size_, 0)),
        charge_(std::move(other.charge_)) {}
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer old(std::move(other));
    std::swap(memory_, old.memory_);
    std::swap(size_, old.size_);
    std::swap(charge_, old.charge_);
    return *this;
  }

  // Keeps the bytes that both sizes share.
  void Reallocate(size_t bytes);

  template <typename T>
  T* as() const {
    return static_cast<T*>(memory_);
  }
  bool empty() const { return memory_ == nullptr; }
  size_t size() const { return size_; }

 private:
  // Charges for a block that is yet to be allocated. If it comes from the accountant's cache, it is
  // allocated here too.
  static Buffer Reserve(size_t bytes);
  void Free();

  void* memory_ = nullptr;
  size_t size_ = 0;
  Charge charge_;  // For the whole block, which may be a little larger.
};

// Each block is a Buffer, which stands in front of its own contents.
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
