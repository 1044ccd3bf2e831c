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

// A line of points, and the line of their start times.
class Line {
 public:
  explicit Line(int64_t step) : step_(step) {}

  int64_t GapBefore(int64_t time) const { return time / step_ - next_; }

  void Add(const TimeSeries& series, size_t i) {
    const int64_t time = series.times[i];
    const int64_t offset = series.StartTimeAt(i) - time;
    points_ += fmt::format("{} {}", Gap(GapBefore(time)), FormatPoint(series.values[i]));
    offsets_ += fmt::format("{} {}{}", Gap(GapBefore(time)), offset < 0 ? "-" : "",
                            FormatDuration(std::abs(offset)));
    next_ = time / step_ + 1;
  }

  void AppendTo(Blocks& blocks, const TimeSeries& series) const {
    if (points_.empty()) return;
    const std::string name = "  " + FormatSeriesName(series.labels);
    if (!series.start_times.empty()) blocks[step_] += name + "@st" + offsets_ + '\n';
    blocks[step_] += name + points_ + '\n';
  }

 private:
  int64_t step_;
  int64_t next_ = 0;
  std::string points_;
  std::string offsets_;
};

void Add(const TimeSeries& series, int64_t step, Blocks& blocks) {
  constexpr int64_t kLongestGap = UINT32_MAX - 1;
  Line line(step);
  for (size_t i = 0; i < series.times.size(); ++i) {
    if (series.times[i] < 0) continue;
    if (line.GapBefore(series.times[i]) <= kLongestGap) {
      line.Add(series, i);
      continue;
    }
    Line alone(series.times[i]);
    alone.Add(series, i);
    alone.AppendTo(blocks, series);
  }
  line.AppendTo(blocks, series);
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

}  // namespace qe::fuzz
