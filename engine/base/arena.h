// A bump allocator, for a batch's scratch vectors and for the bytes of long strings.
//
// An arena owns a list of slabs and hands out consecutive pieces of them. Nothing is freed by
// itself, and no destructor runs. A piece is valid until the innermost Scope that was open at its
// allocation ends, or until the arena is destroyed if none was:
//
//   int* kept = arena.Allocate<int>(n);
//   {
//     const Arena::Scope scope(arena);
//     int* scratch = arena.Allocate<int>(n);
//   }  // `kept` is still valid. The next allocation reuses the memory of `scratch`.
//
// An arena is not thread-safe. The vectorized engine has one for each thread, and opens a Scope
// around each batch.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "engine/base/buffer.h"

namespace qe {

class Arena {
 public:
  // When a Scope ends, all that was allocated during its life becomes free for reuse, so scratch
  // memory stays in the cache.
  class Scope {
   public:
    explicit Scope(Arena& arena) : arena_(arena), slab_(arena.slab_), used_(arena.used_) {}
    ~Scope() {
      arena_.slab_ = slab_;
      arena_.used_ = used_;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Arena& arena_;
    size_t slab_;
    size_t used_;
  };

  // Returns uninitialized memory. The pointer is never null, even for a count of 0.
  template <typename T>
  T* Allocate(size_t count) {
    const size_t bytes = count * sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    used_ = (used_ + alignof(T) - 1) / alignof(T) * alignof(T);
    if (slab_ >= slabs_.size() || used_ + bytes > slabs_[slab_].size()) NextSlab(bytes);
    char* memory = slabs_[slab_].as<char>() + used_;
    used_ += bytes;
    return reinterpret_cast<T*>(memory);
  }

  template <typename T>
  T* Filled(size_t count, T value) {
    T* values = Allocate<T>(count);
    std::fill_n(values, count, value);
    return values;
  }

  std::string_view Copy(std::string_view text) {
    char* copy = Allocate<char>(text.size());
    std::copy(text.begin(), text.end(), copy);
    return {copy, text.size()};
  }

  // Takes over `other`'s memory, so that pointers into it stay valid. No Scope may be open.
  void Absorb(Arena other);
  // The size of all its slabs.
  size_t bytes() const;

 private:
  void NextSlab(size_t bytes);

  std::vector<Buffer> slabs_;
  std::vector<Buffer> absorbed_;
  size_t slab_ = 0;
  size_t used_ = 0;
};

}  // namespace qe
