#include "engine/io/series/reader.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/io/files/file.h"
#include "engine/io/series/json.h"
#include "engine/io/series/listed_histograms.h"
#include "engine/io/series/load_blocks.h"
#include "engine/io/series/sample_lines.h"
#include "engine/types/metric_text.h"

namespace qe {
namespace {

bool Agree(double a, double b) {
  if (std::isnan(a) && std::isnan(b) && IsSameSample(a, b)) return true;
  return std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b) ||
         (IsStale(a) && IsUnsettledNan(b)) || (IsUnsettledNan(a) && IsStale(b));
}

// A marker ends a run of numbers, and is never followed by another. A series that is NaN in its
// own right, such as the quantile of an idle summary, stays so for several samples.
void SettleNans(std::vector<double>& values) {
  const auto is_number = [&](size_t i) { return !std::isnan(values[i]) || IsHistogram(values[i]); };
  for (size_t i = 0; i < values.size(); ++i) {
    if (!IsUnsettledNan(values[i])) continue;
    const bool is_lone = i > 0 && is_number(i - 1) && (i + 1 == values.size() || is_number(i + 1));
    values[i] = is_lone ? StaleMarker() : std::numeric_limits<double>::quiet_NaN();
  }
}

// The remarks come in the order of the text.
std::vector<Note> NotesOf(const std::vector<SeriesRemark>& remarks, std::string_view name,
                          std::string_view text) {
  std::vector<Note> notes;
  size_t line = 1;
  const char* counted = PlaceOf(text);
  for (const SeriesRemark& remark : remarks) {
    line += std::count(std::exchange(counted, remark.place), remark.place, '\n');
    notes.push_back({std::string(name), line, remark.message});
  }
  return notes;
}

struct Conflict {
  const Labels* labels;
  double earlier;
  ReadSample later;

  std::string Message() const {
    return fmt::format("conflicting samples for {} at time {}: {} here, but {} before",
                       FormatSeriesName(*labels),
                       FormatSeconds(later.time == kNoTime ? 0 : later.time),
                       FormatPoint(later.value), FormatPoint(earlier));
  }
};

void KeepFirst(std::optional<Conflict>& first, const std::optional<Conflict>& other) {
  if (other && (!first || other->later.place < first->later.place)) first = other;
}

// Returns the conflict that comes first in the text.
std::optional<Conflict> Merge(CountedVector<ReadSample> samples, TimeSeries& series) {
  const auto order = [](const ReadSample& sample) { return std::pair(sample.time, sample.place); };
  if (!std::ranges::is_sorted(samples, {}, order)) std::ranges::sort(samples, {}, order);

  const std::vector<int64_t> old_times = std::exchange(series.times, {});
  const std::vector<double> old_values = std::exchange(series.values, {});
  series.times.reserve(old_times.size() + samples.size());
  series.values.reserve(old_times.size() + samples.size());
  size_t old = 0;
  const auto keep_old_through = [&](int64_t time) {
    for (; old < old_times.size() && old_times[old] <= time; ++old) {
      series.times.push_back(old_times[old]);
      series.values.push_back(old_values[old]);
    }
  };
  std::optional<Conflict> first;
  for (const ReadSample& sample : samples) {
    keep_old_through(sample.time);
    if (series.times.empty() || series.times.back() != sample.time) {
      series.times.push_back(sample.time);
      series.values.push_back(sample.value);
    } else if (!Agree(series.values.back(), sample.value)) {
      KeepFirst(first, Conflict{&series.labels, series.values.back(), sample});
    }
  }
  keep_old_through(INT64_MAX);
  return first;
}

CountedVector<ReadSample> Concatenate(const std::vector<ReadSeries*>& parts) {
  CountedVector<ReadSample> samples = std::move(parts.front()->samples);
  for (ReadSeries* part : std::span(parts).subspan(1)) {
    const CountedVector<ReadSample> more = std::move(part->samples);
    samples.insert(samples.end(), more.begin(), more.end());
  }
  return samples;
}

// Such a file would pass for one long comment, and so for empty.
void CheckLineEnds(std::string_view text) {
  const std::string_view line = TakeLine(text);
  if (const size_t at = line.find('\r'); at != std::string_view::npos && text.empty())
    throw SeriesFault{line.substr(at, 1), "lines must end in LF or CRLF, and not in CR alone"};
}

// The samples before a fault are settled too, since a conflict among them is reported first.
void ThenSettleLayouts(std::vector<ReadSeries>& series, absl::FunctionRef<void()> read) {
  try {
    read();
  } catch (const SeriesFault&) {
    SettleListedLayouts(series);
    throw;
  }
  SettleListedLayouts(series);
}

}  // namespace

SeriesLoader::SeriesLoader(const SeriesStorage& before) {
  for (TimeSeries& series : before.CopyAll()) Add(std::move(series));
}

std::vector<Note> SeriesLoader::ReadFile(std::string_view name, std::string_view text,
                                         ThreadPool& pool, const SeriesOptions& options) {
  text = WithoutByteOrderMark(text);
  std::vector<SeriesRemark> remarks;
  try {
    Load(pool, [&](std::vector<ReadSeries>& read) {
      if (StartsLikeJson(text)) {
        ThenSettleLayouts(read, [&] { remarks = ReadSeriesJson(text, read); });
        return;
      }
      CheckLineEnds(text);
      if (StartsLikeTestScript(text)) return ReadLoadBlocks(text, read);
      ThenSettleLayouts(read, [&] { ReadSampleLines(text, options, pool, read); });
      if (read.empty() || read[0].samples[0].time != kNoTime) return;
      read.clear();
      waiting_.push_back({std::string(name), std::string(text), options});
    });
  } catch (const SeriesFault& fault) {
    throw fault.In(name, text);
  }
  return NotesOf(remarks, name, text);
}

void SeriesLoader::ReadWaitingScrapes() {
  std::optional<int64_t> newest;
  for (const TimeSeries& series : series_) {
    if (!series.times.empty())
      newest = std::max<std::optional<int64_t>>(newest, series.times.back());
  }
  ThreadPool this_thread(1);
  for (WaitingScrape& scrape : std::exchange(waiting_, {})) {
    scrape.options.scrape_time = newest.value_or(0);
    ReadFile(scrape.name, scrape.text, this_thread, scrape.options);
  }
}

void SeriesLoader::ReadLoadBlock(const Source& block) {
  ThreadPool this_thread(1);
  try {
    Load(this_thread, [&](std::vector<ReadSeries>& read) { ReadLoadBlocks(block.text(), read); });
  } catch (const SeriesFault& fault) {
    const auto begin = static_cast<uint32_t>(fault.at.data() - block.text().data());
    const Span span{begin, begin + static_cast<uint32_t>(fault.at.size())};
    throw Error(fault.category, fault.message, block.PlaceOf(span), fault.hint);
  }
}

void SeriesLoader::Add(TimeSeries series) {
  ReadSeries read{.histograms = std::move(series.histograms)};
  read.samples.reserve(series.times.size());
  for (size_t i = 0; i < series.times.size(); ++i) {
    read.samples.push_back({series.times[i], series.values[i], nullptr});
    if (!series.start_times.empty()) read.start_times[series.times[i]] = series.start_times[i];
  }
  const size_t index = IndexOf(series.labels);
  TakeAllButSamples(read, index);
  if (const std::optional<Conflict> conflict = Merge(std::move(read.samples), series_[index]))
    throw Error(ErrorCategory::kInput, conflict->Message());
}

void SeriesLoader::TakeAllButSamples(ReadSeries& part, size_t index) {
  std::ranges::move(part.histograms, std::back_inserter(series_[index].histograms));
  std::erase_if(part.start_times, [](const auto& entry) { return entry.second == kNoStartTime; });
  if (!part.start_times.empty()) start_times_[index].merge(part.start_times);
}

SeriesSetPtr SeriesLoader::Finish() && {
  ReadWaitingScrapes();
  for (TimeSeries& series : series_) SettleNans(series.values);
  for (const auto& [index, by_time] : start_times_) {
    TimeSeries& series = series_[index];
    for (size_t i = 0; i < series.times.size(); ++i) {
      const auto found = by_time.find(series.times[i]);
      if (found == by_time.end()) continue;
      series.start_times.resize(series.times.size(), kNoStartTime);
      series.start_times[i] = found->second;
    }
  }
  return std::make_shared<const SeriesSet>(std::move(series_));
}

void SeriesLoader::Load(ThreadPool& pool, absl::FunctionRef<void(std::vector<ReadSeries>&)> read) {
  std::vector<ReadSeries> parts;
  std::optional<SeriesFault> malformed;
  try {
    read(parts);
  } catch (SeriesFault& fault) {
    malformed = std::move(fault);  // A conflict may come before it.
  }

  std::vector<std::vector<ReadSeries*>> parts_of;
  for (ReadSeries& part : parts) {
    const size_t index = IndexOf(part.labels);
    TakeAllButSamples(part, index);
    parts_of.resize(series_.size());
    parts_of[index].push_back(&part);
  }
  std::vector<std::optional<Conflict>> conflicts(parts_of.size());
  pool.ForEach(parts_of.size(), [&](size_t i, size_t /*worker*/) {
    if (!parts_of[i].empty()) conflicts[i] = Merge(Concatenate(parts_of[i]), series_[i]);
  });

  std::optional<Conflict> first;
  for (const std::optional<Conflict>& conflict : conflicts) KeepFirst(first, conflict);
  if (first) throw SeriesFault{{first->later.place, 1}, first->Message()};
  if (malformed) throw SeriesFault(*malformed);
}

size_t SeriesLoader::IndexOf(const Labels& labels) {
  const auto [entry, is_new] = indexes_.try_emplace(labels, series_.size());
  if (is_new) series_.push_back({labels});
  return entry->second;
}

}  // namespace qe
