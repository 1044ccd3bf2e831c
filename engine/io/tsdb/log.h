// The samples that are in no block yet: those of the write-ahead log, and of the log of samples
// that came out of order, which are called late here.
//
// A series record gives a label set a number, its ref, by which later records name the series:
//
//   series     7 is up{job="api"}
//   samples    7 has 1 at 60000
//   tombstone  7 has lost 0 to 30000
//   series     9 is up{job="api"}     after a restart; 7 and 9 are one series
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "engine/base/note.h"
#include "engine/io/tsdb/bytes.h"
#include "engine/io/tsdb/chunk_source.h"
#include "engine/io/tsdb/listing.h"
#include "engine/io/tsdb/packed_samples.h"

namespace qe::tsdb {

// It never changes once it is made.
class Log final : public ChunkSource {
 public:
  // Samples before `start` are left out, since blocks hold them, or held them until they were
  // deleted. If the files have only grown since `earlier` was made, just the new records are read.
  Log(const Listing& listing, int64_t start, Checksums checksums, const Log* earlier,
      std::vector<Note>& notes);

  // Before this time, it has just the samples that `earlier` had.
  int64_t changed_from() const { return changed_from_; }

  TimeSpan bounds() const override { return contents_.bounds; }
  TimeSpan Extent() const override;
  void CountSeries(absl::FunctionRef<void(std::string_view, size_t)> visit) const override;
  void ForEachLabel(std::string_view name, VisitLabel visit) const override;
  void ForEachMatch(std::span<const promql::Matcher> matchers, Visit visit) const override;
  void Decode(size_t id, const Chunk& chunk, TimeSeries& series, Charge& held) const override;

 private:
  struct Series {
    Labels labels;
    PackedSamples in_order;
    PackedSamples late;
    int64_t newest = INT64_MIN;  // Of those in order.
    std::vector<TimeSpan> deleted;
  };

  // How far one of the two logs has been read.
  struct Progress {
    std::vector<NumberedFile> segments;
    size_t offset = 0;  // In the last of them.

    bool IsStartOf(const std::vector<NumberedFile>& now) const;
  };

  struct Contents {
    int64_t start = 0;
    Progress log;
    Progress late_log;
    TimeSpan bounds = kNoTimes;
    std::vector<Series> series;
    // These three give positions in `series`.
    absl::flat_hash_map<uint64_t, uint32_t> by_ref;
    absl::flat_hash_map<Labels, uint32_t> by_labels;
    absl::flat_hash_map<std::string, std::vector<uint32_t>> by_metric;
    size_t bytes = 0;
  };

  class Replay;

  SeriesPart PartOf(size_t position, bool is_late) const;

  Charge held_;
  Contents contents_;
  int64_t changed_from_ = INT64_MIN;
};

}  // namespace qe::tsdb
