// What a block and the log have in common: both hold series, each as a list of chunks whose times
// are known without decoding them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/accountant.h"
#include "engine/storage/series_storage.h"

namespace qe::tsdb {

inline constexpr TimeSpan kNoTimes{INT64_MAX, INT64_MIN};

inline bool Overlap(TimeSpan a, TimeSpan b) { return a.first <= b.last && b.first <= a.last; }
inline bool Covers(TimeSpan outer, TimeSpan inner) {
  return outer.first <= inner.first && inner.last <= outer.last;
}
// The shortest span that covers both.
inline TimeSpan Hull(TimeSpan a, TimeSpan b) {
  return {std::min(a.first, b.first), std::max(a.last, b.last)};
}

struct Chunk {
  TimeSpan times;
  uint64_t place;  // Only its source knows what this means.
};

class ChunkSource;
using VisitLabel = absl::FunctionRef<void(Label)>;

// The part of a series that one source holds. It is valid for as long as the source is.
struct SeriesPart {
  Labels labels;
  const ChunkSource* source;
  size_t id;  // Within the source.
  std::vector<Chunk> chunks;
  std::span<const TimeSpan> deleted;

  bool IsWhollyDeleted(const Chunk& chunk) const;
  // Appends the chunk's samples, apart from the deleted ones.
  void Decode(const Chunk& chunk, TimeSeries& series, Charge& held) const;
  // Widens `extent` to cover the samples. It decodes only where a deletion leaves them in doubt.
  void Widen(TimeSpan& extent) const;
};

// Its methods are thread-safe, and throw an `input` error that names a damaged file.
class ChunkSource {
 public:
  using Visit = absl::FunctionRef<void(SeriesPart)>;

  virtual ~ChunkSource() = default;

  // No sample lies outside these times.
  virtual TimeSpan bounds() const = 0;
  // The times of the oldest and the newest sample, or kNoTimes. The first call may be slow.
  virtual TimeSpan Extent() const = 0;
  virtual void CountSeries(
      absl::FunctionRef<void(std::string_view metric, size_t series)> visit) const = 0;
  // The labels of this name, or all if it is empty. They may repeat.
  virtual void ForEachLabel(std::string_view name, VisitLabel visit) const = 0;
  virtual void ForEachMatch(std::span<const promql::Matcher> matchers, Visit visit) const = 0;
  // Appends the samples of a chunk of the series `id`. `held` is charged for the histograms.
  virtual void Decode(size_t id, const Chunk& chunk, TimeSeries& series, Charge& held) const = 0;
};

}  // namespace qe::tsdb
