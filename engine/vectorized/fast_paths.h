// The choices of method that the vectorized engine makes by the size or the shape of its data.
//
// No result may depend on one. But a test's tables are small, and by themselves would always go the
// same way. So each choice has a name here, and goes through VectorSettings, which can overturn it
// and can record it. The fuzzer reports a choice that never went both ways.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

namespace qe {

enum class FastPath : uint8_t {
  kKeyArray,
  kKeyArrayLater,
  kKeyRuns,
  kKeyCollision,
  kBuildArray,
  kBuildRanks,
  kBuildShares,
  kLeftFirst,
  kKeyFilter,
  kKeyFilterHashed,
  kKeyFilterOnRows,
  kSegmentSkipped,
  kScanOnCodes,
  kNarrowEarly,
  kInListHashed,
  kByDictionary,
  kGroupByCodes,
  kMergeAlone,
  kSortCutoff,
  kSortShared,
  kSortByInsertion,
  kAnswerKept,
  kSpill,
  kPartitionDivided,
  kJoinInBlocks,
  kMergeInRounds,
  kOrderRestored,
  kWindowInParts,
  kKeysDetermined,
  kRangeIndex,
  kArmIndex,
  kInputKept,
};

struct NamedFastPath {
  FastPath path;
  std::string_view name;
};

inline constexpr auto kFastPaths = std::to_array<NamedFastPath>({
    {FastPath::kKeyArray, "key-array"},
    {FastPath::kKeyArrayLater, "key-array-later"},
    {FastPath::kKeyRuns, "key-runs"},
    {FastPath::kKeyCollision, "key-collision"},
    {FastPath::kBuildArray, "build-array"},
    {FastPath::kBuildRanks, "build-ranks"},
    {FastPath::kBuildShares, "build-shares"},
    {FastPath::kLeftFirst, "left-first"},
    {FastPath::kKeyFilter, "key-filter"},
    {FastPath::kKeyFilterHashed, "key-filter-hashed"},
    {FastPath::kKeyFilterOnRows, "key-filter-on-rows"},
    {FastPath::kSegmentSkipped, "segment-skipped"},
    {FastPath::kScanOnCodes, "scan-on-codes"},
    {FastPath::kNarrowEarly, "narrow-early"},
    {FastPath::kInListHashed, "in-list-hashed"},
    {FastPath::kByDictionary, "by-dictionary"},
    {FastPath::kGroupByCodes, "group-by-codes"},
    {FastPath::kMergeAlone, "merge-alone"},

    {FastPath::kSortCutoff, "sort-cutoff"},
    {FastPath::kSortShared, "sort-shared"},
    {FastPath::kSortByInsertion, "sort-by-insertion"},
    {FastPath::kAnswerKept, "answer-kept"},
    {FastPath::kSpill, "spill"},
    {FastPath::kPartitionDivided, "partition-divided"},
    {FastPath::kJoinInBlocks, "join-in-blocks"},
    {FastPath::kMergeInRounds, "merge-in-rounds"},
    {FastPath::kOrderRestored, "order-restored"},
    {FastPath::kWindowInParts, "window-in-parts"},
    {FastPath::kKeysDetermined, "keys-determined"},
    {FastPath::kRangeIndex, "range-index"},
    {FastPath::kArmIndex, "arm-index"},
    {FastPath::kInputKept, "input-kept"},
});

// Which ways the choices have gone. All threads may write to it.
class FastPathLog {
 public:
  void Note(FastPath path, bool taken) {
    if (!Has(path, taken)) bits_[taken ? 1 : 0].fetch_or(BitOf(path), std::memory_order_relaxed);
  }
  bool Has(FastPath path, bool taken) const {
    return (bits_[taken ? 1 : 0].load(std::memory_order_relaxed) & BitOf(path)) != 0;
  }

 private:
  static uint64_t BitOf(FastPath path) { return uint64_t{1} << static_cast<int>(path); }

  std::array<std::atomic<uint64_t>, 2> bits_{};
};

}  // namespace qe
