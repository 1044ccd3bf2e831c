#include "engine/functions/promql/annotations.h"

#include <algorithm>
#include <cmath>

#include "fmt/core.h"

#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

// The least value if it is below `low`, and the greatest if it is above `high`.
std::vector<double> Outliers(std::span<const double> values, double low, double high) {
  double least = low;
  double greatest = high;
  for (const double value : values) {
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  std::vector<double> outliers;
  if (least < low) outliers.push_back(least);
  if (greatest > high) outliers.push_back(greatest);
  return outliers;
}

std::string ForMetric(const Labels& series, Naming naming) {
  const std::string_view name = series.Get(kMetricName);
  return naming == Naming::kMark && !name.empty() ? " for metric name " + QuoteString(name) : "";
}

}  // namespace

void Annotations::Add(Texts& texts, const std::string& text, Position at) {
  const std::scoped_lock lock(mutex_);
  Position& first = texts.try_emplace(text, at).first->second;
  first = std::min(first, at);
}

std::vector<std::string> Annotations::Messages(std::string_view level, const Texts& texts) {
  std::vector<std::string> messages;
  messages.reserve(texts.size());
  for (const auto& [text, at] : texts) {
    messages.push_back(fmt::format("PromQL {}: {}", level, text));
    if (at != kNoPosition) messages.back() += fmt::format(" ({}:{})", at.line, at.column);
  }
  return messages;
}

void Annotations::CheckQuantiles(std::span<const double> quantiles, Position at) {
  std::vector<double> invalid = Outliers(quantiles, 0, 1);
  if (std::ranges::any_of(quantiles, [](double q) { return std::isnan(q); }))
    invalid.push_back(NAN);
  for (const double q : invalid)
    Warn("quantile value should be between 0 and 1, got " + FormatSample(q), at);
}

void Annotations::CheckRatios(std::span<const double> ratios, Position at) {
  for (const double ratio : Outliers(ratios, -1, 1)) {
    Warn(fmt::format("ratio value should be between -1 and 1, got {}, capping to {}",
                     FormatSample(ratio), ratio < 0 ? -1 : 1),
         at);
  }
}

void Annotations::CheckCounterName(const Labels& series, Position at) {
  const std::string_view name = series.Get(kMetricName);
  for (const char* suffix : {"_total", "_sum", "_count", "_bucket"}) {
    if (name.empty() || name.ends_with(suffix)) return;
  }
  Inform("metric might not be a counter, name does not end in _total/_sum/_count/_bucket: " +
             QuoteString(name),
         at);
}

void Annotations::WarnOfBound(const Labels& series, Naming naming, Position at) {
  Warn(fmt::format("bucket label \"le\" is missing or has a malformed value of {}{}",
                   QuoteString(series.Get("le")), ForMetric(series, naming)),
       at);
}

void Annotations::InformOfRepair(const Labels& histogram, Naming naming, Position at) {
  Inform(fmt::format("input to histogram_quantile needed to be fixed for monotonicity{} since a "
                     "bucket counts less than the one below it",
                     ForMetric(histogram, naming)),
         at);
}

void Annotations::InformOfNans(std::string_view effect, const Labels& histogram, Naming naming,
                               Position at) {
  Inform(std::string(effect) + ForMetric(histogram, naming), at);
}

}  // namespace qe::promql
