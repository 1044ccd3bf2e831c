// Arithmetic on native histograms.
//
// Histograms of different layouts are brought to the finest layout that all can be expressed in:
// the coarsest of their schemas and the widest of their zero buckets, or the custom bounds that
// they share. Exponential and custom buckets have no such layout.
#pragma once

#include <optional>
#include <span>

#include "engine/types/native_histogram.h"

namespace qe {

struct HistogramTerm {
  const NativeHistogram* histogram;
  double factor = 1;
};

struct HistogramSum {
  NativeHistogram histogram;
  bool has_lost_bounds = false;  // The terms had different custom bounds.
};

// Adds up at least one term, in order and with compensation. Empty if the terms mix exponential and
// custom buckets. The hint is the terms' if they agree, and else gauge if one is a gauge.
std::optional<HistogramSum> SumOf(std::span<const HistogramTerm> terms);

// A negative factor or divisor makes a gauge. Dividing by 0 leaves no bucket but the zero bucket.
NativeHistogram Multiplied(NativeHistogram histogram, double factor);
NativeHistogram Divided(NativeHistogram histogram, double divisor);

// Whether a counter cannot have grown from `before` to `after`: some count has fallen, or the
// buckets have become finer.
bool IsReset(const NativeHistogram& before, const NativeHistogram& after);

}  // namespace qe
