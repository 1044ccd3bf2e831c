#include "engine/io/tsdb/selection.h"

#include <algorithm>
#include <mutex>

#include "absl/container/flat_hash_map.h"

#include "engine/base/watch.h"
#include "engine/io/tsdb/bytes.h"

namespace qe::tsdb {
namespace {

// Lets series with equal times share one array. It is thread-safe.
class SharedTimes {
 public:
  using Times = std::shared_ptr<const std::vector<int64_t>>;

  Times Of(const std::vector<int64_t>& times, Charge& held) {
    // Unequal times with one key only lose the chance to be shared.
    int64_t sum = 0;
    for (const int64_t time : times) sum = WrappingSum(sum, time);
    const Key key{times.size(), times.front(), times.back(), sum};
    Times known;
    {
      const std::lock_guard lock(mutex_);
      Times& slot = known_[key];
      if (slot == nullptr) return slot = Copy(times, held);
      known = slot;
    }
    return *known == times ? known : Copy(times, held);
  }

 private:
  using Key = std::tuple<size_t, int64_t, int64_t, int64_t>;

  static Times Copy(const std::vector<int64_t>& times, Charge& held) {
    held.Add(times.size() * sizeof(int64_t));
    return std::make_shared<const std::vector<int64_t>>(times);
  }

  std::mutex mutex_;
  absl::flat_hash_map<Key, Times> known_;
};

// Of samples with one time, the first stays.
void SortByTime(TimeSeries& series) {
  std::vector<std::pair<int64_t, double>> samples(series.times.size());
  for (size_t i = 0; i < samples.size(); ++i) samples[i] = {series.times[i], series.values[i]};
  std::ranges::stable_sort(samples, {}, &std::pair<int64_t, double>::first);
  series.times.clear();
  series.values.clear();
  for (const auto& [time, value] : samples) {
    if (!series.times.empty() && series.times.back() == time) continue;
    series.times.push_back(time);
    series.values.push_back(value);
  }
}

// Each thread has one, on cache lines of its own.
struct alignas(64) SeriesDecoder {
  // The result has no times if all of its samples were deleted.
  StoredSeries Decode(std::span<SeriesPart> parts, SharedTimes& shared_times) {
    samples.times.clear();
    samples.values.clear();
    for (const SeriesPart& part : parts) {
      for (const Chunk& chunk : part.chunks) {
        Checkpoint();
        part.Decode(chunk, samples, held);
        const size_t bytes = samples.times.capacity() * (sizeof(int64_t) + sizeof(double));
        if (bytes > scratch.bytes()) scratch.Resize(bytes);
      }
    }
    if (samples.times.empty()) return {};
    if (std::ranges::adjacent_find(samples.times, std::greater_equal()) != samples.times.end())
      SortByTime(samples);
    held.Add(sizeof(StoredSeries) + parts[0].labels.bytes().size() +
             samples.values.size() * sizeof(double));
    StoredSeries series;
    series.labels = std::move(parts[0].labels);
    series.times = shared_times.Of(samples.times, held);
    series.values = samples.values;
    series.histograms = std::exchange(samples.histograms, {});
    series.has_markers = std::ranges::any_of(series.values, [](double v) { return IsStale(v); });
    return series;
  }

  TimeSeries samples;
  Charge scratch;  // For `samples`.
  Charge held;     // For the results.
};

}  // namespace

FoundChunks FindChunks(std::span<const ChunkSource* const> sources,
                       std::span<const promql::Matcher> matchers, TimeSpan span) {
  FoundChunks found;
  const auto leaves_out = [&](TimeSpan times) {
    if (times.first > times.last) return true;
    if (times.last < span.first) {
      found.complete.first = std::max(found.complete.first, times.last + 1);
    } else if (times.first > span.last) {
      found.complete.last = std::min(found.complete.last, times.first - 1);
    }
    return !Overlap(times, span);
  };
  const auto by_labels = [](const SeriesPart& a, const SeriesPart& b) {
    return a.labels < b.labels;
  };
  for (const ChunkSource* source : sources) {
    if (leaves_out(source->bounds())) continue;
    const auto before = std::ssize(found.parts);
    source->ForEachMatch(matchers, [&](SeriesPart part) {
      std::erase_if(part.chunks, [&](const Chunk& chunk) {
        return part.IsWhollyDeleted(chunk) || leaves_out(chunk.times);
      });
      if (part.chunks.empty()) return;
      found.held.Add(2 * sizeof part + part.labels.bytes().size() +
                     part.chunks.capacity() * sizeof(Chunk));
      found.parts.push_back(std::move(part));
    });
    const auto added = found.parts.begin() + before;
    if (!std::is_sorted(added, found.parts.end(), by_labels))
      std::stable_sort(added, found.parts.end(), by_labels);
    std::inplace_merge(found.parts.begin(), added, found.parts.end(), by_labels);
  }
  return found;
}

size_t DecodedSeries::bytes() const {
  size_t total = 0;
  for (const Charge& charge : held) total += charge.bytes();
  return total;
}

std::shared_ptr<const DecodedSeries> DecodeAll(FoundChunks found, ThreadPool& pool) {
  const std::span<SeriesPart> parts = found.parts;
  std::vector<std::span<SeriesPart>> parts_of_series;
  for (size_t begin = 0, end = 0; begin < parts.size(); begin = end) {
    while (end < parts.size() && parts[end].labels == parts[begin].labels) ++end;
    parts_of_series.push_back(parts.subspan(begin, end - begin));
  }
  auto decoded = std::make_shared<DecodedSeries>();
  decoded->series.resize(parts_of_series.size());
  std::vector<SeriesDecoder> decoders(pool.size());
  SharedTimes shared_times;
  pool.ForEach(parts_of_series.size(), [&](size_t i, size_t worker) {
    decoded->series[i] = decoders[worker].Decode(parts_of_series[i], shared_times);
  });
  std::erase_if(decoded->series, [](const StoredSeries& one) { return one.times == nullptr; });
  for (SeriesDecoder& decoder : decoders) decoded->held.push_back(std::move(decoder.held));
  return decoded;
}

}  // namespace qe::tsdb
