#include "engine/plan/model/key_counts.h"

#include <algorithm>

namespace qe {

KeyCounts::KeyCounts(std::span<const int64_t> keys) {
  constexpr size_t kMostSlotsPerRow = 16;
  constexpr size_t kBytesPerSparseKey = 32;
  if (keys.empty()) return;
  int64_t least = keys[0];
  int64_t greatest = keys[0];
  for (const int64_t key : keys) {
    least = std::min(least, key);
    greatest = std::max(greatest, key);
  }
  least_ = least;
  distinct_.resize(keys.size());
  size_t found = 0;
  const auto add = [&](int64_t key, uint32_t& count) {
    distinct_[found] = key;
    found += count++ == 0 ? 1 : 0;
  };
  if (const uint64_t width = static_cast<uint64_t>(greatest) - least_;
      width < kMostSlotsPerRow * keys.size()) {
    dense_.resize(width + 1);
    for (const int64_t key : keys) add(key, dense_[static_cast<uint64_t>(key) - least_]);
  } else {
    sparse_.reserve(keys.size());
    for (const int64_t key : keys) add(key, sparse_[key]);
  }
  distinct_.resize(found);
  charge_.Resize(keys.size_bytes() + (dense_.empty() ? keys.size() * kBytesPerSparseKey
                                                     : dense_.size() * sizeof(uint32_t)));
}

}  // namespace qe
