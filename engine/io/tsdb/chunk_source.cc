#include "engine/io/tsdb/chunk_source.h"

#include <algorithm>

namespace qe::tsdb {
namespace {

bool AnyCovers(std::span<const TimeSpan> spans, TimeSpan inner) {
  return std::ranges::any_of(spans, [&](TimeSpan span) { return Covers(span, inner); });
}

bool AnyOverlaps(std::span<const TimeSpan> spans, TimeSpan other) {
  return std::ranges::any_of(spans, [&](TimeSpan span) { return Overlap(span, other); });
}

}  // namespace

bool SeriesPart::IsWhollyDeleted(const Chunk& chunk) const {
  return AnyCovers(deleted, chunk.times);
}

void SeriesPart::Decode(const Chunk& chunk, TimeSeries& series, Charge& held) const {
  size_t kept = series.times.size();
  source->Decode(id, chunk, series, held);
  if (!AnyOverlaps(deleted, chunk.times)) return;
  for (size_t i = kept; i < series.times.size(); ++i) {
    if (AnyCovers(deleted, {series.times[i], series.times[i]})) continue;
    series.times[kept] = series.times[i];
    series.values[kept++] = series.values[i];
  }
  series.times.resize(kept);
  series.values.resize(kept);
}

void SeriesPart::Widen(TimeSpan& extent) const {
  for (const Chunk& chunk : chunks) {
    if (Covers(extent, chunk.times) || IsWhollyDeleted(chunk)) continue;
    if (!AnyOverlaps(deleted, chunk.times)) {
      extent = Hull(extent, chunk.times);
      continue;
    }
    TimeSeries series;
    Charge held;
    Decode(chunk, series, held);
    for (const int64_t time : series.times) extent = Hull(extent, {time, time});
  }
}

}  // namespace qe::tsdb
