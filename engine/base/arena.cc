#include "engine/base/arena.h"

#include <utility>

namespace qe {

void Arena::Absorb(Arena other) {
  for (Buffer& slab : other.slabs_) absorbed_.push_back(std::move(slab));
  for (Buffer& slab : other.absorbed_) absorbed_.push_back(std::move(slab));
}

void Arena::NextSlab(size_t bytes) {
  // Slabs double, so that a small query touches little memory.
  constexpr size_t kFirstSlab = 1024;
  constexpr size_t kDoublings = 8;
  if (slab_ < slabs_.size()) ++slab_;
  used_ = 0;
  if (slab_ == slabs_.size()) slabs_.emplace_back();
  Buffer& slab = slabs_[slab_];
  if (slab.empty() || slab.size() < bytes)
    slab = Buffer(std::max(bytes, kFirstSlab << std::min(slab_, kDoublings)));
}

size_t Arena::bytes() const {
  size_t total = 0;
  for (const Buffer& slab : slabs_) total += slab.size();
  for (const Buffer& slab : absorbed_) total += slab.size();
  return total;
}

}  // namespace qe
