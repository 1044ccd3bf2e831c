#include <algorithm>

#include "re2/re2.h"

#include "engine/io/series/reader.h"
#include "engine/io/series/samples_table.h"
#include "engine/session/status.h"
#include "engine/types/metric_text.h"
#include "fuzz/targets/targets.h"

namespace qe::fuzz {
namespace {

absl::StatusOr<SeriesSetPtr> Read(const SeriesSet& before, std::string_view text, size_t threads) {
  ThreadPool pool(threads, ThreadPool::Dealing::kInTurn);
  return Guarded(nullptr, [&] {
    SeriesLoader loader(before);
    loader.ReadFile("input", text, pool);
    return std::move(loader).Finish();
  });
}

std::string Describe(const absl::StatusOr<SeriesSetPtr>& set) {
  if (!set.ok()) return std::string(set.status().message());
  std::string text;
  for (const TimeSeries& series : (*set)->CopyAll()) {
    text += FormatLabels(series.labels);
    for (size_t i = 0; i < series.times.size(); ++i) {
      text += fmt::format(" {}@{}/{}", FormatPoint(series.values[i]), series.times[i],
                          series.StartTimeAt(i));
    }
    text += '\n';
  }
  return text;
}

bool HasRisingTimes(const TimeSeries& series) {
  return std::ranges::adjacent_find(series.times, std::greater_equal()) == series.times.end() &&
         series.times.front() >= -kMaxMillis && series.times.back() <= kMaxMillis;
}

}  // namespace

bool MayExpandFar(std::string_view bytes) {
  return RE2::PartialMatch(std::string(bytes), RE2("x[0-9]{4}", RE2::Latin1));
}

std::optional<std::string> FuzzSeries(std::string_view bytes) {
  if (MayExpandFar(bytes)) return std::nullopt;
  const absl::StatusOr<SeriesSetPtr> whole = Read(SeriesSet(), bytes, 1);
  std::string expected = Describe(whole);
  if (absl::IsInternal(whole.status())) return expected;

  const std::string chunked = Describe(Read(SeriesSet(), bytes, 2 + bytes.size() % 3));
  if (chunked != expected)
    return fmt::format("read whole:\n{}\nread in chunks:\n{}", expected, chunked);
  if (!whole.ok()) return std::nullopt;
  if (!std::ranges::all_of((*whole)->CopyAll(), HasRisingTimes))
    return "times are out of order or out of range:\n" + expected;

  const std::string twice = Describe(Read(**whole, bytes, 1));
  if (twice != expected) return fmt::format("read once:\n{}\nread twice:\n{}", expected, twice);

  const absl::Status table = Guarded(nullptr, [&] { SamplesTable((*whole)->CopyAll()); });
  if (!table.ok() && !absl::IsUnimplemented(table)) return std::string(table.message());
  return std::nullopt;
}

}  // namespace qe::fuzz
