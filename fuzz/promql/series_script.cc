#include "fuzz/promql/series_script.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "fmt/core.h"

#include "engine/types/metric_text.h"

namespace qe::fuzz {
namespace {

// The lines of each block, by its step.
using Blocks = std::map<int64_t, std::string, std::greater<>>;

std::string Point(double value) {
  return IsStale(value) ? "stale" : IsHistogram(value) ? "{{}}" : FormatSample(value);
}

std::string Gap(int64_t points) {
  return points == 0 ? "" : points == 1 ? " _" : fmt::format(" _x{}", points);
}

bool IsOnWholeSeconds(const TimeSeries& series) {
  return std::ranges::all_of(series.times, [](int64_t time) { return time % 1000 == 0; });
}

// The longest step that suits all series on whole seconds.
int64_t CommonStep(std::span<const TimeSeries> all) {
  int64_t step = 0;
  for (const TimeSeries& series : all) {
    if (!IsOnWholeSeconds(series)) continue;
    for (const int64_t time : series.times) step = std::gcd(step, time);
  }
  return step == 0 ? 60'000 : step;
}

void Add(const TimeSeries& series, int64_t step, Blocks& blocks) {
  constexpr int64_t kLongestGap = UINT32_MAX - 1;
  const std::string name = "  " + FormatSeriesName(series.labels);
  std::string points;
  int64_t next = 0;
  for (size_t i = 0; i < series.times.size(); ++i) {
    const int64_t time = series.times[i];
    if (time < 0) continue;
    if (time / step - next > kLongestGap) {
      blocks[time] += fmt::format("{} _ {}\n", name, Point(series.values[i]));
    } else {
      points += fmt::format("{} {}", Gap(time / step - next), Point(series.values[i]));
      next = time / step + 1;
    }
  }
  if (series.has_start_times) blocks[step] += name + "@st 0\n";
  if (!points.empty()) blocks[step] += name + points + '\n';
}

}  // namespace

std::string SeriesScript(std::span<const TimeSeries> series) {
  const int64_t common = CommonStep(series);
  Blocks blocks;
  for (const TimeSeries& one : series) Add(one, IsOnWholeSeconds(one) ? common : 1, blocks);
  std::string script;
  for (const auto& [step, lines] : blocks)
    script += fmt::format("load {}\n{}\n", FormatDuration(step), lines);
  return script;
}

std::vector<TimeSeries> CopyOf(const SeriesSet& set) {
  std::vector<TimeSeries> copy;
  for (const SeriesSet::Stored& stored : set.series()) {
    copy.push_back({stored.labels,
                    {stored.times.begin(), stored.times.end()},
                    stored.values,
                    stored.has_start_times});
  }
  return copy;
}

}  // namespace qe::fuzz
