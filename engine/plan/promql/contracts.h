// The rules for single values, and the error texts, that both engines must apply alike.
#pragma once

#include <cstddef>

#include "engine/plan/model/subplan.h"
#include "engine/plan/promql/nodes.h"

namespace qe::promql {

// How many samples topk and its kin keep. Throws for NaN, or beyond a BIGINT.
size_t CountOf(double k, Span span);
// Throws for NaN.
void CheckRatio(double ratio, Span span);
// Where limit_ratio places a series, in [0, 1]. It is where Prometheus places it.
double SampleOffsetOf(const Labels& series);
inline bool IsInRatio(double offset, double ratio) {
  return ratio >= 0 ? ratio >= 1 || offset < ratio : offset >= 1 + ratio;
}

// Whether `a` comes before `b` in a Sort. NaN is last in both directions.
inline bool SortsBefore(double a, double b, bool descending) {
  return (descending ? a > b : a < b) || (b != b && a == a);
}

[[noreturn]] void FailSameLabels(const Labels& labels, Span span);
[[noreturn]] void FailRepeatedOnOneSide(const BinaryOp& op, const Labels& a, const Labels& b,
                                        Span span);
[[noreturn]] void FailMatchedTwice(const BinaryOp& op, Span span);
[[noreturn]] void FailHistogramAsInfo(Span span);
[[noreturn]] void FailTiedInfos(const Labels& a, const Labels& b, Span span);

// Adds the warning that a sort has no effect in a range query, if that applies.
void Annotate(const Request& request, Annotations& annotations);

}  // namespace qe::promql
