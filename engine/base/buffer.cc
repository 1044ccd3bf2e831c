#include "engine/base/buffer.h"

#include <algorithm>
#include <new>

#include "engine/base/watch.h"

namespace qe {

Buffer Buffer::Zeroed(size_t bytes) {
  Checkpoint(bytes);
  Buffer buffer;
  buffer.memory_.reset(std::calloc(std::max<size_t>(bytes, 1), 1));
  if (buffer.empty()) throw std::bad_alloc();
  return buffer;
}

void Buffer::Reallocate(size_t bytes) {
  // Growth at least doubles, so half is there already.
  Checkpoint(empty() ? bytes : bytes / 2);
  void* old = memory_.release();
  void* moved = std::realloc(old, std::max<size_t>(bytes, 1));
  memory_.reset(moved == nullptr ? old : moved);
  if (moved == nullptr) throw std::bad_alloc();
}

}  // namespace qe
