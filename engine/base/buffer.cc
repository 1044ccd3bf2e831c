#include "engine/base/buffer.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "engine/base/watch.h"

namespace qe {
namespace {

struct alignas(std::max_align_t) BlockHeader {
  Buffer owner;
};

void* OrBadAlloc(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

Buffer Buffer::Reserve(size_t bytes) {
  Checkpoint();
  Buffer buffer;
  buffer.size_ = bytes;
  buffer.charge_.Resize(bytes);
  Accountant* accountant = buffer.charge_.accountant();
  if (accountant == nullptr || !accountant->Recycles(bytes)) return buffer;
  buffer.charge_.Resize(BlockCache::SizeFor(bytes));
  buffer.memory_ = OrBadAlloc(accountant->blocks_.Allocate(buffer.charge_.bytes()));
  accountant->TrimBlocks();
  return buffer;
}

void Buffer::Free() {
  Accountant* accountant = charge_.accountant();
  const size_t bytes = charge_.bytes();
  if (accountant != nullptr && accountant->Recycles(bytes)) {
    accountant->blocks_.Free(memory_, bytes);
  } else {
    std::free(memory_);
  }
}

Buffer Buffer::Zeroed(size_t bytes) {
  Buffer buffer = Reserve(bytes);
  if (!buffer.empty()) std::memset(buffer.memory_, 0, bytes);
  if (buffer.empty()) buffer.memory_ = OrBadAlloc(std::calloc(std::max<size_t>(bytes, 1), 1));
  return buffer;
}

// If the bytes move, the old block and the new one are both there for a moment, so both are
// charged.
void Buffer::Reallocate(size_t bytes) {
  Buffer resized = Reserve(bytes);
  if (resized.empty()) {
    resized.memory_ = OrBadAlloc(std::realloc(memory_, std::max<size_t>(bytes, 1)));
    memory_ = nullptr;
  } else if (!empty()) {
    std::memcpy(resized.memory_, memory_, std::min(size_, bytes));
  }
  *this = std::move(resized);
}

void* AllocateCounted(size_t bytes) {
  Buffer buffer(sizeof(BlockHeader) + bytes);
  auto* header = buffer.as<BlockHeader>();
  return new (header) BlockHeader{std::move(buffer)} + 1;
}

void FreeCounted(void* block) {
  const Buffer owner = std::move((static_cast<BlockHeader*>(block) - 1)->owner);
}

}  // namespace qe
