#include "engine/io/tsdb/log.h"

#include <algorithm>

#include "engine/base/watch.h"
#include "engine/io/tsdb/log_segment.h"
#include "engine/io/tsdb/logged_histogram.h"
#include "engine/io/tsdb/stored_histogram.h"

namespace qe::tsdb {
namespace {

enum RecordType : uint8_t {
  kSeriesRecord = 1,
  kFloatsRecord = 2,
  kTombstonesRecord = 3,
  kExemplarsRecord = 4,
  kChunkMarkersRecord = 5,
  kMetadataRecord = 6,
  kIntegerHistogramsRecord = 7,
  kFloatHistogramsRecord = 8,
  kCustomIntegerHistogramsRecord = 9,
  kCustomFloatHistogramsRecord = 10,
};

}  // namespace

// Applies the records of one of the two logs.
class Log::Replay {
 public:
  Replay(Log& log, bool is_late) : log_(log), contents_(log.contents_), is_late_(is_late) {}

  void Read(const std::vector<NumberedFile>& segments, Checksums checksums,
            std::vector<Note>& notes) {
    Progress& progress = is_late_ ? contents_.late_log : contents_.log;
    const size_t resumed = std::max<size_t>(progress.segments.size(), 1) - 1;
    for (size_t i = resumed; i < segments.size(); ++i) {
      const NumberedFile& segment = segments[i];
      const SegmentEnd end = InFile(segment.path, [&] {
        return ReadSegment(segment, i == resumed ? progress.offset : 0, checksums,
                           [&](std::string_view record) { Apply(ByteReader(record)); });
      });
      progress.offset = end.offset;
      if (const size_t count = std::exchange(orphans_, 0); count > 0) {
        notes.push_back({segment.path, 1,
                         fmt::format("left out {} of series that the log does not name",
                                     count == 1 ? "1 sample" : fmt::format("{} samples", count))});
      }
      if (!end.is_cut_off) continue;
      if (i + 1 < segments.size())
        FailInFile(segment.path, "it ends within a record, and is not the last of its log");
      notes.push_back(
          {segment.path, 1,
           fmt::format("the log's last record is cut off; it was read up to byte {}", end.offset)});
    }
    progress.segments = segments;
  }

 private:
  void Apply(ByteReader record) {
    if (record.at_end()) return;
    switch (const uint8_t type = record.Byte()) {
      case kSeriesRecord:
        while (!record.at_end()) ReadSeries(record);
        break;
      case kTombstonesRecord:
        while (!record.at_end()) ReadTombstone(record);
        break;
      case kFloatsRecord:
      case kIntegerHistogramsRecord:
      case kFloatHistogramsRecord:
      case kCustomIntegerHistogramsRecord:
      case kCustomFloatHistogramsRecord: ReadSamples(record, type); break;
      case kExemplarsRecord:
      case kChunkMarkersRecord:
      case kMetadataRecord: break;
      default: throw Damage{fmt::format("a record has the unknown type {}", type)};
    }
    log_.held_.Resize(contents_.bytes);
  }

  void ReadSeries(ByteReader& record) {
    const auto ref = record.Fixed<uint64_t>();
    std::vector<Label> pairs(record.Count());
    for (Label& label : pairs) label = {record.String(), record.String()};
    const auto [entry, is_new] =
        contents_.by_labels.try_emplace(CheckedLabels(std::move(pairs)), contents_.series.size());
    const auto& [labels, position] = *entry;
    contents_.by_ref[ref] = position;
    contents_.bytes += 4 * sizeof ref;
    if (!is_new) return;
    contents_.series.push_back({labels});
    contents_.by_metric[std::string(labels.Get(kMetricName))].push_back(position);
    contents_.bytes += 2 * (sizeof(Series) + labels.bytes().size());
    log_.held_.Resize(contents_.bytes);
  }

  void ReadTombstone(ByteReader& record) {
    Series* series = Find(record.Fixed<uint64_t>());
    const TimeSpan span{record.Varint(), record.Varint()};
    if (series == nullptr) return;
    // A deletion without an end must spare the samples that come after it.
    series->deleted.push_back({span.first, std::min(span.last, series->newest)});
    contents_.bytes += 2 * sizeof span;
    log_.changed_from_ = std::min(log_.changed_from_, span.first);
  }

  void ReadSamples(ByteReader& record, uint8_t type) {
    if (record.at_end()) return;
    const auto base_ref = record.Fixed<uint64_t>();
    const auto base_time = record.Fixed<int64_t>();
    const bool has_floats = type == kFloatHistogramsRecord || type == kCustomFloatHistogramsRecord;
    while (!record.at_end()) {
      const uint64_t ref = base_ref + record.Varint();
      const int64_t time = CheckedTime(WrappingSum(base_time, record.Varint()));
      if (type == kFloatsRecord) {
        const auto bits = record.Fixed<uint64_t>();
        Add(ref, time, [&](PackedSamples& samples) { samples.AddFloat(time, bits); });
        continue;
      }
      std::string_view logged = record.rest();
      // It is decoded once now, while an error can still name the file.
      TimeSeries discarded;
      Charge held;
      AppendHistogram(time, ReadLoggedHistogram(record, has_floats), discarded, held);
      logged.remove_suffix(record.rest().size());
      Add(ref, time, [&](PackedSamples& to) { to.AddHistogram(time, logged, has_floats); });
    }
  }

  template <typename AddTo>
  void Add(uint64_t ref, int64_t time, AddTo add_to) {
    if (!is_late_ && time < contents_.start) return;
    Series* series = Find(ref);
    if (series == nullptr) {
      ++orphans_;
      return;
    }
    if (!is_late_) {
      // Prometheus logs a sample before it looks at its time. If it kept a late one, that is in
      // the other log too.
      if (time <= series->newest) return;
      series->newest = time;
    }
    PackedSamples& samples = is_late_ ? series->late : series->in_order;
    const size_t before = samples.bytes();
    add_to(samples);
    contents_.bytes += samples.bytes() - before;
    contents_.bounds = Hull(contents_.bounds, {time, time});
    log_.changed_from_ = std::min(log_.changed_from_, time);
  }

  Series* Find(uint64_t ref) {
    const auto found = contents_.by_ref.find(ref);
    return found == contents_.by_ref.end() ? nullptr : &contents_.series[found->second];
  }

  Log& log_;
  Contents& contents_;
  bool is_late_;
  size_t orphans_ = 0;
};

bool Log::Progress::IsStartOf(const std::vector<NumberedFile>& now) const {
  if (segments.empty()) return true;
  if (now.size() < segments.size()) return false;
  const NumberedFile& last = segments.back();
  const NumberedFile& grown = now[segments.size() - 1];
  return std::equal(segments.begin(), segments.end() - 1, now.begin()) && grown.path == last.path &&
         grown.version.inode == last.version.inode && grown.version.size >= last.version.size;
}

Log::Log(const Listing& listing, int64_t start, Checksums checksums, const Log* earlier,
         std::vector<Note>& notes) {
  if (earlier != nullptr && earlier->contents_.start == start &&
      earlier->contents_.log.IsStartOf(listing.log) &&
      earlier->contents_.late_log.IsStartOf(listing.late_log)) {
    held_.Resize(earlier->contents_.bytes);
    contents_ = earlier->contents_;
    // A copy has no spare capacity.
    for (size_t i = 0; i < contents_.series.size(); ++i) {
      const Series& old = earlier->contents_.series[i];
      contents_.bytes -= old.in_order.bytes() + old.late.bytes();
      contents_.bytes += contents_.series[i].in_order.bytes() + contents_.series[i].late.bytes();
    }
    changed_from_ = INT64_MAX;
  }
  contents_.start = start;
  Replay(*this, /*is_late=*/false).Read(listing.log, checksums, notes);
  Replay(*this, /*is_late=*/true).Read(listing.late_log, checksums, notes);
}

// A part's id is twice the series' position, and one more for its late samples.
SeriesPart Log::PartOf(size_t position, bool is_late) const {
  const Series& series = contents_.series[position];
  return {series.labels, this, 2 * position + (is_late ? 1 : 0),
          (is_late ? series.late : series.in_order).chunks(), series.deleted};
}

void Log::Decode(size_t id, const Chunk& chunk, TimeSeries& series, Charge& held) const {
  const Series& stored = contents_.series[id / 2];
  (id % 2 == 1 ? stored.late : stored.in_order).Decode(chunk, series, held);
}

TimeSpan Log::Extent() const {
  const auto is_whole = [](const Series& series) { return series.deleted.empty(); };
  if (std::ranges::all_of(contents_.series, is_whole)) return bounds();
  TimeSpan extent = kNoTimes;
  ForEachMatch({}, [&](const SeriesPart& part) { part.Widen(extent); });
  return extent;
}

void Log::CountSeries(absl::FunctionRef<void(std::string_view, size_t)> visit) const {
  for (const auto& [metric, positions] : contents_.by_metric) visit(metric, positions.size());
}

void Log::ForEachLabel(std::string_view name, VisitLabel visit) const {
  for (const Series& series : contents_.series) {
    Checkpoint();
    if (series.in_order.chunks().empty() && series.late.chunks().empty()) continue;
    for (const Label label : series.labels.pairs()) {
      if (name.empty() || label.name == name) visit(label);
    }
  }
}

void Log::ForEachMatch(std::span<const promql::Matcher> matchers, Visit visit) const {
  std::vector<promql::Matcher> of_name;
  std::vector<promql::Matcher> others;
  for (const promql::Matcher& matcher : matchers)
    (matcher.label() == kMetricName ? of_name : others).push_back(matcher);
  for (const auto& [metric, positions] : contents_.by_metric) {
    const std::string_view name = metric;
    if (!std::ranges::all_of(of_name, [&](const auto& matcher) { return matcher.Accepts(name); }))
      continue;
    for (const uint32_t position : positions) {
      Checkpoint();
      const Series& series = contents_.series[position];
      if (!AllAccept(others, series.labels)) continue;
      if (!series.in_order.chunks().empty()) visit(PartOf(position, /*is_late=*/false));
      if (!series.late.chunks().empty()) visit(PartOf(position, /*is_late=*/true));
    }
  }
}

}  // namespace qe::tsdb
