#include "engine/base/arena.h"

#include <utility>

namespace qe {

void Arena::Absorb(Arena other) {
  for (Block& block : other.blocks_) absorbed_.push_back(std::move(block));
  for (Block& block : other.absorbed_) absorbed_.push_back(std::move(block));
}

void Arena::NextBlock(size_t bytes) {
  // Blocks double, so that a small query touches little memory.
  constexpr size_t kFirstBlock = 1024;
  constexpr size_t kDoublings = 8;
  if (block_ < blocks_.size()) ++block_;
  used_ = 0;
  if (block_ == blocks_.size()) blocks_.emplace_back();
  Block& block = blocks_[block_];
  if (block.memory.empty() || block.size < bytes) {
    const size_t size = std::max(bytes, kFirstBlock << std::min(block_, kDoublings));
    block = {Buffer(size), size};
  }
}

}  // namespace qe
