#include "tools/chart/query_chart.h"

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/io/promql_table.h"
#include "engine/plan/promql/nodes.h"
#include "engine/types/histogram_text.h"
#include "engine/types/metric_text.h"
#include "tools/chart/line_chart.h"
#include "tools/chart/page.h"

namespace qe::tools {
namespace {

constexpr size_t kMaxBars = 500;
constexpr size_t kMaxHistogramCharts = 20;

struct NamedBar {
  std::string name;
  double value;
};

// The bars start at zero, which lies in the middle if there are values on both sides of it.
std::string BarChart(std::string_view heading, std::span<const NamedBar> all) {
  const std::span<const NamedBar> bars = all.first(std::min(all.size(), kMaxBars));
  long double least = 0;
  long double most = 0;
  for (const NamedBar& bar : bars) {
    if (!std::isfinite(bar.value)) continue;
    least = std::min<long double>(least, bar.value);
    most = std::max<long double>(most, bar.value);
  }
  const auto x = [&](double value) {
    return most > least ? static_cast<double>(400 * (value - least) / (most - least)) : 0;
  };
  std::string html = fmt::format(
      "<table>\n<tr><th>{}</th><th class=\"number\">Value</th><th class=\"bars\"></th></tr>\n",
      heading);
  for (const NamedBar& bar : bars) {
    const double end = x(std::isfinite(bar.value) ? bar.value : 0);
    html += fmt::format(
        "<tr><td class=\"name\">{}</td><td class=\"number\">{}</td><td><svg viewBox=\"0 0 400 12\">"
        "<rect class=\"c0\" x=\"{:.1f}\" width=\"{:.1f}\" height=\"12\"/></svg></td></tr>\n",
        Escaped(bar.name), FormatSample(bar.value), std::min(x(0), end), std::abs(end - x(0)));
  }
  html += "</table>\n";
  if (bars.size() < all.size())
    html += Remark(fmt::format("Only the first {} of {} are drawn.", bars.size(), all.size()));
  return html;
}

std::string BucketChart(const Labels& labels, const NativeHistogram& histogram) {
  std::vector<NamedBar> bars;
  for (const BoundedBucket& bucket : histogram.Buckets()) {
    const ClosedAt closed = ClosedSidesOf(bucket, histogram);
    bars.push_back({fmt::format("{}{:.6g}, {:.6g}{}", closed == ClosedAt::kUpper ? '(' : '[',
                                bucket.lower, bucket.upper, closed == ClosedAt::kLower ? ')' : ']'),
                    bucket.count});
  }
  return fmt::format("<p><span class=\"name\">{}</span>: count {}, sum {}</p>\n{}",
                     Escaped(FormatSeriesName(labels)), FormatSample(histogram.count),
                     FormatSample(histogram.sum), BarChart("Bucket", bars));
}

std::string InstantChart(const PromqlResult& result) {
  const std::string when = Remark("At " + FormatInstant(result.series[0].times[0]));
  if (result.type == PromqlResult::Type::kString)
    return when + "<p class=\"name\">" + Escaped(result.text) + "</p>\n";
  std::vector<NamedBar> bars;
  std::string buckets;
  size_t histograms = 0;
  for (const TimeSeries& series : result.series) {
    const double value = series.values[0];
    if (!IsHistogram(value)) {
      bars.push_back({FormatSeriesName(series.labels), value});
    } else if (++histograms <= kMaxHistogramCharts) {
      buckets += BucketChart(series.labels, HistogramIn(value));
    }
  }
  if (histograms > kMaxHistogramCharts) {
    buckets += Remark(fmt::format("Only the first {} of {} histograms are drawn.",
                                  kMaxHistogramCharts, histograms));
  }
  return when + (bars.empty() ? "" : BarChart("Series", bars)) + buckets;
}

std::string RangeChart(const PromqlResult& result, const promql::Request& request,
                       int64_t lookback) {
  promql::RequestTimes times{INT64_MAX, INT64_MIN, lookback};
  if (request.is_range()) {
    times = *request.times;
  } else {
    for (const TimeSeries& series : result.series) {
      times.start = std::min(times.start, series.times.front());
      times.end = std::max(times.end, series.times.back());
    }
  }
  return Remark(fmt::format("From {} to {}{}", FormatInstant(times.start), FormatInstant(times.end),
                            request.is_range() ? ", every " + FormatDuration(times.step) : "")) +
         LineChart(result.series, times.start, times.end, times.step);
}

}  // namespace

std::string QueryChart(const Query& query, const PromqlResult& result, int64_t lookback) {
  std::string html =
      "<section>\n<h2 class=\"query\">" + Escaped(Trim(query.source.text())) + "</h2>\n";
  if (result.series.empty()) {
    html += Remark("The result is empty.");
  } else if (result.type == PromqlResult::Type::kMatrix) {
    html += RangeChart(result, *promql::As<promql::Request>(*query.plan.root), lookback);
  } else {
    html += InstantChart(result);
  }
  return html + Joined(result.warnings, "", Remark) + Joined(result.infos, "", Remark) +
         "</section>\n";
}

}  // namespace qe::tools
