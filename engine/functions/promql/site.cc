#include "engine/functions/promql/site.h"

#include "fmt/core.h"

#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

double WarnOfMetric(const Site& site, std::string_view text) {
  site.byproducts.annotations.Warn(
      fmt::format("{} {}", text, QuoteString(site.series.Get(kMetricName))), site.position);
  return NoSample();
}

}  // namespace

double HistogramKeeper::Keep(NativeHistogram histogram) {
  const HistogramPtr kept = std::make_shared<const NativeHistogram>(std::move(histogram));
  const std::scoped_lock lock(mutex_);
  held_.Add(kept->bytes() + 2 * sizeof kept);
  owners_.push_back(kept);
  return SampleOf(kept);
}

void HistogramKeeper::KeepOwner(std::shared_ptr<const void> owner) {
  const std::scoped_lock lock(mutex_);
  owners_.push_back(std::move(owner));
}

std::optional<NativeHistogram> Site::Sum(std::span<const HistogramTerm> terms,
                                         std::string_view operation) const {
  std::optional<HistogramSum> sum = SumOf(terms);
  if (!sum) {
    WarnOfExponentialWithCustom();
    return std::nullopt;
  }
  if (sum->has_lost_bounds) {
    byproducts.annotations.Inform(
        fmt::format("mismatched custom buckets were reconciled during {}", operation), position);
  }
  return std::move(sum->histogram);
}

double Site::WarnOfFloatsWithHistograms() const {
  return WarnOfMetric(*this, "encountered a mix of histograms and floats for metric name");
}

double Site::WarnOfExponentialWithCustom() const {
  return WarnOfMetric(*this,
                      "vector contains a mix of histograms with exponential and custom buckets "
                      "schemas for metric name");
}

double Site::WarnOfClassicWithNative() const {
  return WarnOfMetric(*this,
                      "vector contains a mix of classic and native histograms for metric name");
}

double Site::InformOfIncompatibleOperands(std::string_view symbol, bool left_is_histogram,
                                          bool right_is_histogram) const {
  const auto kind = [](bool is_histogram) { return is_histogram ? "histogram" : "float"; };
  byproducts.annotations.Inform(
      fmt::format(R"(incompatible sample types encountered for binary operator "{1}": {0} {1} {2})",
                  kind(left_is_histogram), symbol, kind(right_is_histogram)),
      position);
  return NoSample();
}

void Site::ExpectKind(const NativeHistogram& histogram, bool is_counter) const {
  if (histogram.is_gauge() != is_counter) return;
  WarnOfMetric(*this, is_counter ? "this native histogram metric is not a counter:"
                                 : "this native histogram metric is not a gauge:");
}

void Site::WarnOfOverlappingStart() const {
  WarnOfMetric(*this,
               "sample has start time that overlaps with previous sample timestamp for metric");
}

void Site::InformOfIgnoredInRange() const {
  byproducts.annotations.Inform(
      "ignored histograms in a range containing both floats and histograms for metric name " +
          QuoteString(series.Get(kMetricName)),
      position);
}

void Site::InformOfIgnoredInAggregation(std::string_view aggregation) const {
  byproducts.annotations.Inform(fmt::format("ignored histogram in {} aggregation", aggregation),
                                position);
}

}  // namespace qe::promql
