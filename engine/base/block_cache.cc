#include "engine/base/block_cache.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace qe {
namespace {

// Allocators round a request up to sizes like these anyway, and the difference would go uncounted.
size_t StepNear(size_t bytes) {
  constexpr size_t kLargeStep = size_t{64} << 10;
  const size_t power = std::bit_floor(bytes);
  return power > kLargeStep ? std::max(power / 8, kLargeStep)
                            : std::max(power / 4, BlockCache::kLeastBytes);
}

void ReturnToSystem(void* block, size_t size) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  const size_t before_page = -reinterpret_cast<uintptr_t>(block) % page;
  if (size >= before_page + page)
    madvise(static_cast<char*>(block) + before_page, (size - before_page) / page * page,
            MADV_DONTNEED);
  std::free(block);
}

}  // namespace

size_t BlockCache::SizeFor(size_t bytes) {
  const size_t step = StepNear(bytes);
  return (bytes + step - 1) / step * step;
}

BlockCache::Shelf& BlockCache::ShelfFor(size_t size) {
  const int power = std::bit_width(size) - 1;
  Shelf& shelf = shelves_[8 * power + (size >> (power - 3) & 7)];
  shelf.size = size;
  return shelf;
}

void* BlockCache::Pop(Shelf& shelf) {
  bytes_ -= shelf.size;
  return std::exchange(shelf.first, *static_cast<void**>(shelf.first));
}

void* BlockCache::Allocate(size_t size) {
  {
    const std::lock_guard lock(mutex_);
    Shelf& shelf = ShelfFor(size);
    shelf.last_wanted = ++requests_;
    if (shelf.first != nullptr) return Pop(shelf);
  }
  return std::malloc(size);
}

void BlockCache::Free(void* block, size_t size) noexcept {
  if (size != SizeFor(size)) return ReturnToSystem(block, size);
  const std::lock_guard lock(mutex_);
  *static_cast<void**>(block) = std::exchange(ShelfFor(size).first, block);
  bytes_ += size;
}

// The sizes that have gone unwanted for longest go first.
void BlockCache::ShrinkTo(size_t bytes) noexcept {
  const auto staleness = [](const Shelf& shelf) {
    return shelf.first == nullptr ? UINT64_MAX : shelf.last_wanted;
  };
  Shelf* stalest = nullptr;
  for (std::unique_lock lock(mutex_); bytes_ > bytes; lock.lock()) {
    if (stalest == nullptr || stalest->first == nullptr)
      stalest = &*std::ranges::min_element(shelves_, {}, staleness);
    const size_t size = stalest->size;
    void* block = Pop(*stalest);
    lock.unlock();
    ReturnToSystem(block, size);
  }
}

}  // namespace qe
