#include "engine/base/arena.h"

#include <utility>

namespace qe {

void Arena::Absorb(Arena other) {
  for (Slab& slab : other.slabs_) absorbed_.push_back(std::move(slab));
  for (Slab& slab : other.absorbed_) absorbed_.push_back(std::move(slab));
}

void Arena::NextSlab(size_t bytes) {
  // Slabs double, so that a small query touches little memory.
  constexpr size_t kFirstSlab = 1024;
  constexpr size_t kDoublings = 8;
  if (slab_ < slabs_.size()) ++slab_;
  used_ = 0;
  if (slab_ == slabs_.size()) slabs_.emplace_back();
  Slab& slab = slabs_[slab_];
  if (slab.memory.empty() || slab.size < bytes) {
    const size_t size = std::max(bytes, kFirstSlab << std::min(slab_, kDoublings));
    slab = {Buffer(size), size};
  }
}

}  // namespace qe
