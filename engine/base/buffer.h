// Raw memory for columns. Unlike a std::vector, it grows in place and writes no zeros first.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace qe {

class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t bytes) { Reallocate(bytes); }
  // Pages that are never touched are never paid for.
  static Buffer Zeroed(size_t bytes);

  // Keeps the bytes that both sizes share.
  void Reallocate(size_t bytes);

  template <typename T>
  T* as() const {
    return static_cast<T*>(memory_.get());
  }
  bool empty() const { return memory_ == nullptr; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };
  std::unique_ptr<void, Free> memory_;
};

}  // namespace qe
