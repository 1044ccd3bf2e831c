// How often each value of a column comes up among some rows.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/accountant.h"

namespace qe {

// A key is a value that fits in 64 bits, or else its hash.
class KeyCounts {
 public:
  // `keys` has one for each row.
  explicit KeyCounts(std::span<const int64_t> keys);

  // Each key once, in the order of its first row.
  std::span<const int64_t> distinct() const { return distinct_; }
  uint32_t CountOf(int64_t key) const {
    if (dense_.empty()) {
      const auto found = sparse_.find(key);
      return found == sparse_.end() ? 0 : found->second;
    }
    const uint64_t offset = static_cast<uint64_t>(key) - least_;
    return offset < dense_.size() ? dense_[offset] : 0;
  }

 private:
  std::vector<int64_t> distinct_;
  uint64_t least_ = 0;
  std::vector<uint32_t> dense_;  // By the distance from the least key. Empty if they are sparse.
  absl::flat_hash_map<int64_t, uint32_t> sparse_;
  Charge charge_;
};

}  // namespace qe
