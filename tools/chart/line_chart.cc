#include "tools/chart/line_chart.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <vector>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/metric_text.h"
#include "tools/chart/axes.h"
#include "tools/chart/page.h"

namespace qe::tools {
namespace {

constexpr size_t kColouredLines = 10;
constexpr size_t kMaxLines = 200;

constexpr double kChartWidth = 1100;
constexpr double kPlotLeft = 84;
constexpr double kPlotRight = kChartWidth - 36;
constexpr double kPlotTop = 12;
constexpr double kPlotBottom = 372;

double PlottedValue(double value) { return IsHistogram(value) ? HistogramIn(value).count : value; }

struct ChartLine {
  explicit ChartLine(const TimeSeries& of) : series(&of) {
    for (const double sample : of.values) {
      const double value = PlottedValue(sample);
      has_histograms |= IsHistogram(sample);
      nans += std::isnan(value) ? 1 : 0;
      infinities += std::isinf(value) ? 1 : 0;
      if (!std::isfinite(value)) continue;
      least = std::min(least, value);
      most = std::max(most, value);
    }
  }

  bool has_numbers() const { return least <= most; }
  double peak() const { return has_numbers() ? std::max(std::abs(least), std::abs(most)) : 0; }

  const TimeSeries* series;
  double least = std::numeric_limits<double>::infinity();  // Of the finite values.
  double most = -std::numeric_limits<double>::infinity();
  size_t nans = 0;
  size_t infinities = 0;
  bool has_histograms = false;
};

struct ChartPoint {
  double x;
  double y;
};

// Of the points in one pixel's column, only the first, the last and the two extremes can show.
std::string PathThrough(const std::vector<ChartPoint>& points) {
  std::string path;
  for (auto first = points.begin(); first != points.end();) {
    const auto end = std::find_if(first, points.end(), [&](const ChartPoint& point) {
      return std::floor(point.x) != std::floor(first->x);
    });
    const auto [top, bottom] = std::ranges::minmax_element(first, end, {}, &ChartPoint::y);
    for (const auto point : std::set{first, top, bottom, end - 1})
      path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', point->x, point->y);
    first = end;
  }
  return path;
}

std::string ColourClass(size_t rank) {
  return rank < kColouredLines ? fmt::format("c{}", rank) : "other";
}

std::string DrawLine(const TimeSeries& series, size_t rank, const TimeAxis& times,
                     const ValueAxis& values, int64_t longest_step) {
  std::string line;
  std::set<std::string> dots;    // For samples with a gap on both sides.
  std::set<std::string> arrows;  // For infinities.
  std::vector<ChartPoint> run;
  const auto end_run = [&] {
    if (run.size() == 1) dots.insert(fmt::format("M{:.0f} {:.0f}h0", run[0].x, run[0].y));
    if (run.size() > 1) line += PathThrough(run);
    run.clear();
  };
  for (size_t i = 0; i < series.times.size(); ++i) {
    const double value = PlottedValue(series.values[i]);
    if (!std::isfinite(value) || (i > 0 && series.times[i] - series.times[i - 1] > longest_step))
      end_run();
    if (std::isnan(value)) continue;
    const ChartPoint point{times.X(series.times[i]), values.Y(value)};
    if (std::isinf(value)) {
      arrows.insert(fmt::format("M{:.0f} {}h8l-4 {}z", point.x - 4, point.y, value > 0 ? -7 : 7));
    } else {
      run.push_back(point);
    }
  }
  end_run();
  const auto path = [](std::string_view kind, const std::string& steps) {
    return steps.empty() ? "" : fmt::format(R"(<path class="{}" d="{}"/>)", kind, steps);
  };
  return fmt::format("<g class=\"series {}\"><title>{}</title>{}{}{}</g>\n", ColourClass(rank),
                     Escaped(FormatSeriesName(series.labels)), path("line", line),
                     path("dots", Joined(dots, "")), path("infinite", Joined(arrows, "")));
}

std::string LegendRow(const ChartLine& line, size_t rank) {
  const auto cell = [](double value, bool is_shown) {
    const std::string text = !std::isfinite(value) || value == std::trunc(value)
                                 ? FormatSample(value)
                                 : fmt::format("{:.6g}", value);
    return "<td class=\"number\">" + (is_shown ? text : "") + "</td>";
  };
  std::vector<std::string> remarks;
  if (line.has_histograms) remarks.emplace_back("a histogram's count of observations");
  if (line.nans > 0) remarks.push_back(fmt::format("{} NaN", line.nans));
  if (line.infinities > 0) remarks.push_back(fmt::format("{} infinite", line.infinities));
  return fmt::format(
      "<tr><td><i class=\"key {}\"></i><span class=\"name\">{}</span>{}</td>{}{}{}</tr>\n",
      ColourClass(rank), Escaped(FormatSeriesName(line.series->labels)),
      remarks.empty() ? "" : " <span class=\"note\">" + Joined(remarks, ", ") + "</span>",
      cell(line.least, line.has_numbers()), cell(line.most, line.has_numbers()),
      cell(PlottedValue(line.series->values.back()), true));
}

ValueAxis AxisOver(std::span<const ChartLine> lines) {
  double least = std::numeric_limits<double>::infinity();
  double most = -least;
  for (const ChartLine& line : lines) {
    least = std::min(least, line.least);
    most = std::max(most, line.most);
  }
  return least <= most ? ValueAxis(least, most, kPlotTop, kPlotBottom)
                       : ValueAxis(0, 1, kPlotTop, kPlotBottom);
}

}  // namespace

std::string LineChart(std::span<const TimeSeries> series, int64_t first, int64_t last,
                      int64_t longest_step) {
  std::vector<ChartLine> lines(series.begin(), series.end());
  std::string html;
  if (lines.size() > kColouredLines) {
    std::ranges::stable_sort(lines, std::greater(), &ChartLine::peak);
    html += Remark(fmt::format(
        "The {} series with the largest values have colours.{}", kColouredLines,
        lines.size() > kMaxLines
            ? fmt::format(" Only {} of the {} series are drawn.", kMaxLines, lines.size())
            : ""));
    lines.erase(lines.begin() + std::min(lines.size(), kMaxLines), lines.end());
  }
  const TimeAxis times(first, last, kPlotLeft, kPlotRight);
  const ValueAxis values = AxisOver(lines);
  html += fmt::format("<svg viewBox=\"0 0 {} {}\">\n{}{}{}\n", kChartWidth, kPlotBottom + 48,
                      times.Grid(kPlotTop, kPlotBottom), times.Labels(kPlotBottom + 22),
                      values.Grid(kPlotLeft, kPlotRight));
  // What is drawn last lies on top.
  for (size_t rank = lines.size(); rank-- > 0;)
    html += DrawLine(*lines[rank].series, rank, times, values, longest_step);
  html +=
      "</svg>\n<table class=\"legend\">\n<tr><th>Series</th><th class=\"number\">Least</th>"
      "<th class=\"number\">Most</th><th class=\"number\">Last</th></tr>\n";
  for (size_t rank = 0; rank < lines.size(); ++rank) html += LegendRow(lines[rank], rank);
  return html + "</table>\n";
}

}  // namespace qe::tools
