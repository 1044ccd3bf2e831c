#include "engine/plan/promql/contracts.h"

#include <cmath>

#include "engine/base/error.h"

#define XXH_INLINE_ALL
#include "xxhash.h"

#include "engine/types/metric_text.h"

namespace qe::promql {

size_t CountOf(double k, Span span) {
  if (std::isnan(k)) Fail(ErrorCategory::kRuntime, span, "Parameter value is NaN");
  if (k >= 0x1p63)
    Fail(ErrorCategory::kRuntime, span, "Scalar value {} overflows int64", FormatSample(k));
  return k < 1 ? 0 : static_cast<size_t>(k);
}

void CheckRatio(double ratio, Span span) {
  if (std::isnan(ratio)) Fail(ErrorCategory::kRuntime, span, "Ratio value is NaN");
}

// Prometheus hashes each name and value after its length, which takes one byte, or from 255 on that
// byte and three more.
double SampleOffsetOf(const Labels& series) {
  std::string bytes;
  for (const auto& [name, value] : series.pairs()) {
    for (const std::string_view text : {name, value}) {
      bytes += static_cast<char>(std::min<size_t>(text.size(), 255));
      for (int shift = 0; text.size() >= 255 && shift < 24; shift += 8)
        bytes += static_cast<char>(text.size() >> shift);
      bytes += text;
    }
  }
  return static_cast<double>(XXH64(bytes.data(), bytes.size(), 0)) * 0x1p-64;
}

void FailSameLabels(const Labels& labels, Span span) {
  throw Error(ErrorCategory::kRuntime, "vector cannot contain metrics with the same labelset", span,
              "two results would be " + FormatLabels(labels));
}

void FailRepeatedOnOneSide(const BinaryOp& op, const Labels& a, const Labels& b, Span span) {
  const std::string one = FormatLabels(a);
  const std::string other = FormatLabels(b);
  Fail(ErrorCategory::kRuntime, span,
       "found duplicate series for the match group {} on the {} hand-side of the operation: [{}, "
       "{}];many-to-many matching not allowed: matching labels must be unique on one side",
       FormatLabels(op.matching.KeyOf(a)), op.many_side() == 0 ? "right" : "left",
       std::min(one, other), std::max(one, other));
}

void FailMatchedTwice(const BinaryOp& op, Span span) {
  Fail(ErrorCategory::kRuntime, span, "multiple matches for labels: {}",
       op.cardinality == Cardinality::kOneToOne
           ? "many-to-one matching must be explicit (group_left/group_right)"
           : "grouping labels must ensure unique matches");
}

void FailHistogramAsInfo(Span span) {
  Fail(ErrorCategory::kRuntime, span, "an info metric must have floats, and not histograms");
}

void FailTiedInfos(const Labels& a, const Labels& b, Span span) {
  Fail(ErrorCategory::kRuntime, span, "found duplicate series for info metric: {} and {}",
       FormatLabels(a), FormatLabels(b));
}

void Annotate(const Request& request, Annotations& annotations) {
  if (!request.is_range() || !request.first_sort) return;
  annotations.Warn(
      "sort is ineffective for range queries since results are always ordered by labels",
      *request.first_sort);
}

}  // namespace qe::promql
