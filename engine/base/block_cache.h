// Keeps the process's resident memory close to what the accountant counts.
//
// malloc keeps freed blocks for reuse, and they stay resident. That does no harm until the sizes in
// demand change. A spilling join frees thousands of small pages to make room for one large table,
// which fits in none of their gaps, so the process would hold both. Near the limit, freed blocks
// therefore come here instead. One that is not soon reused has its memory returned to the system
// before malloc gets it back.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>

namespace qe {

// All methods are thread-safe.
class BlockCache {
 public:
  // The system takes memory back in whole pages, so smaller blocks are left to malloc.
  static constexpr size_t kLeastBytes = 4096;

  BlockCache() = default;
  ~BlockCache() { ShrinkTo(0); }
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;

  // Blocks come in few sizes, so that a freed one is often just what is wanted next.
  static size_t SizeFor(size_t bytes);

  // `size` is one that SizeFor gave. The block may be passed to free or realloc. Null on failure.
  void* Allocate(size_t size);
  // Takes any block from malloc.
  void Free(void* block, size_t size) noexcept;
  void ShrinkTo(size_t bytes) noexcept;

 private:
  // The free blocks of one size. Each holds the address of the next.
  struct Shelf {
    void* first = nullptr;
    size_t size = 0;
    uint64_t last_wanted = 0;
  };

  Shelf& ShelfFor(size_t size);
  void* Pop(Shelf& shelf);

  std::mutex mutex_;
  std::array<Shelf, 8 * 64> shelves_;
  size_t bytes_ = 0;
  uint64_t requests_ = 0;
};

}  // namespace qe
