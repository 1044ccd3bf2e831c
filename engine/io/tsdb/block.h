// One block: a folder with an index, files of chunks, and tombstones that mark deleted samples.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"

#include "engine/io/tsdb/chunk_source.h"
#include "engine/io/tsdb/index.h"
#include "engine/io/tsdb/mapped_file.h"

namespace qe::tsdb {

class Block final : public ChunkSource {
 public:
  // It opens all of its files now, so that Prometheus is free to delete them.
  Block(const std::string& path, TimeSpan bounds, Checksums checksums);

  TimeSpan bounds() const override { return bounds_; }
  TimeSpan Extent() const override;
  void CountSeries(absl::FunctionRef<void(std::string_view, size_t)> visit) const override;
  void ForEachLabel(std::string_view name, VisitLabel visit) const override;
  void ForEachMatch(std::span<const promql::Matcher> matchers, Visit visit) const override;
  void Decode(size_t id, const Chunk& chunk, TimeSeries& series, Charge& held) const override;

 private:
  void ReadTombstones(std::string_view bytes);
  SeriesPart PartOf(uint32_t id, bool with_labels) const;

  TimeSpan bounds_;
  Checksums checksums_;
  MappedFile index_file_;
  Index index_;
  std::deque<MappedFile> chunk_files_;
  absl::flat_hash_map<uint64_t, std::vector<TimeSpan>> deleted_;  // By the series' id.
  mutable std::mutex extent_mutex_;
  mutable std::optional<TimeSpan> extent_;
};

}  // namespace qe::tsdb
