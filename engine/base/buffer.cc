#include "engine/base/buffer.h"

#include <algorithm>
#include <new>

#include "engine/base/watch.h"

namespace qe {
namespace {

struct alignas(std::max_align_t) BlockHeader {
  Charge charge;
};

}  // namespace

Buffer Buffer::Zeroed(size_t bytes) {
  Checkpoint();
  Buffer buffer;
  buffer.charge_.Resize(bytes);
  buffer.memory_.reset(std::calloc(std::max<size_t>(bytes, 1), 1));
  if (buffer.empty()) throw std::bad_alloc();
  return buffer;
}

void Buffer::Reallocate(size_t bytes) {
  Checkpoint();
  // If the bytes move, the old block and the new one are both there for a moment.
  Charge charge(bytes);
  void* old = memory_.release();
  void* moved = std::realloc(old, std::max<size_t>(bytes, 1));
  memory_.reset(moved == nullptr ? old : moved);
  if (moved == nullptr) throw std::bad_alloc();
  charge_ = std::move(charge);
}

void* AllocateCounted(size_t bytes) {
  Charge charge(bytes);
  return new (operator new(sizeof(BlockHeader) + bytes)) BlockHeader{std::move(charge)} + 1;
}

void FreeCounted(void* block) {
  BlockHeader* header = static_cast<BlockHeader*>(block) - 1;
  header->~BlockHeader();
  operator delete(header);
}

}  // namespace qe
