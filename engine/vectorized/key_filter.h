// What one side of a join tells the scans of the other: which values of a key it has.
#pragma once

#include "engine/storage/page.h"
#include "engine/storage/table_source.h"
#include "engine/vectorized/threads.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// A bitmap over the keys' range. If that is too wide, it is over their hashes, and lets a few other
// values pass.
class KeyFilter {
 public:
  // The keys are that array of `rows`, and must be 64-bit integers. NULLs are left out.
  KeyFilter(const Pages& rows, size_t array, const Threads& threads);

  // The range of the keys. Its minimum is above its maximum if there are none.
  Range range() const { return {min_, max_}; }
  size_t distinct_keys() const { return distinct_keys_; }

  // Those `rows` of the reader's batch whose value may be a key. A NULL may pass.
  Selection Passing(SplitReader& reader, size_t column, Selection rows, Arena& arena) const;

 private:
  template <typename Visit>
  auto WithPositions(uint64_t base, Visit visit) const;
  template <typename Offset>
  Selection Marked(const Offset* offsets, Int128 base, size_t rows, Arena& arena) const;

  int64_t min_ = INT64_MAX;
  int64_t max_ = INT64_MIN;
  int hash_bits_ = 0;  // 0 if the bitmap is exact.
  uint64_t bits_ = 0;  // The bitmap's size. One more bit follows, which is always clear.
  size_t distinct_keys_ = 0;
  Buffer bitmap_;
  // A small exact bitmap once more, with a byte for each bit and kMargin zeros at either end. A
  // narrow column's offsets then index it with no arithmetic. Otherwise it is empty.
  Buffer marks_;
};

}  // namespace qe::vectorized
