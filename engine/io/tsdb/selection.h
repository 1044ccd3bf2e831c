// Finds the series that a selector asks for in all blocks and the log, and decodes them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/io/tsdb/chunk_source.h"

namespace qe::tsdb {

struct FoundChunks {
  // In the order of their labels, and then of their sources. Each has a chunk.
  std::vector<SeriesPart> parts;
  // No chunk that was left out reaches into these times, which cover those that were asked for.
  TimeSpan complete;
  Charge held;
};

FoundChunks FindChunks(std::span<const ChunkSource* const> sources,
                       std::span<const promql::Matcher> matchers, TimeSpan span);

struct DecodedSeries {
  std::vector<StoredSeries> series;  // In the order of their labels.
  std::vector<Charge> held;

  size_t bytes() const;
};

// Of two samples of a series at one time, the one from the earlier source is kept.
std::shared_ptr<const DecodedSeries> DecodeAll(FoundChunks found, ThreadPool& pool);

}  // namespace qe::tsdb
