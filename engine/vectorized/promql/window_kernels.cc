#include "engine/vectorized/promql/window_kernels.h"

#include <algorithm>
#include <array>

#include "engine/base/simd.h"
#include "engine/functions/promql/reductions.h"
#include "engine/types/metric_text.h"

namespace qe::promql::matrices {
namespace {

bool HasResets(const Cut& cut) {
  return WithSimd([values = cut.values, begin = size_t{cut.begins[0]} + 1,
                   end = size_t{cut.ends[cut.steps() - 1]}] {
    size_t count = 0;
    for (size_t i = begin; i < end; ++i) count += values[i] < values[i - 1] ? 1 : 0;
    return count > 0;
  });
}

// Resets are rare, so each is added to the windows that span it.
void AddResets(const Cut& cut, double* increases) {
  const double* values = cut.values;
  CheckpointPacer pacer;
  for (size_t i = cut.begins[0] + 1, first = 0; i < cut.ends[cut.steps() - 1]; ++i) {
    if (!(values[i] < values[i - 1])) continue;
    while (cut.ends[first] <= i) ++first;
    size_t step = first;
    for (; step < cut.steps() && cut.begins[step] < i; ++step) increases[step] += values[i - 1];
    pacer.Count(step - first);
  }
}

// A window is cut in two at `middle`. The part before has its extremes stored for every start, and
// the part after has a running one, so each sample is folded twice at most.
template <double (*kFold)(double, double)>
void Slide(const Cut& cut, double* suffixes, double* out) {
  const double* values = cut.values;
  size_t middle = 0;
  size_t folded = 0;
  double running = NAN;
  for (size_t step = 0; step < cut.steps(); ++step) {
    const size_t begin = cut.begins[step];
    const size_t end = cut.ends[step];
    if (begin == end) continue;
    if (begin >= middle) {
      middle = folded = end;
      running = NAN;
      double suffix = NAN;
      for (size_t i = end; i-- > begin;) suffixes[i] = suffix = kFold(values[i], suffix);
    }
    for (; folded < end; ++folded) running = kFold(running, values[folded]);
    out[step] = kFold(suffixes[begin], running);
  }
}

}  // namespace

void WindowKernels::Extrapolate(const Cut& cut, const RangeFunction& function, double* out) {
  const size_t steps = cut.steps();
  if (extrapolations_.empty()) {
    constexpr std::array<int64_t, 2> kAnyTimes = {0, 1};
    for (size_t step = 0; step < steps; ++step) {
      const SampleWindow window = cut.At(step);
      extrapolations_.emplace_back(window.times.size() < 2 ? kAnyTimes : window.times, window.begin,
                                   window.end);
    }
  }
  const bool is_counter = function.Has(RangeFunction::kWantsCounter);
  // First, since a plain scan fetches the values from memory faster than the next loop would.
  const bool has_resets = is_counter && HasResets(cut);
  scratch_.resize(steps);
  double* const firsts = scratch_.data();
  const size_t last = cut.times.size() - 1;
  for (size_t step = 0; step < steps; ++step) {
    firsts[step] = cut.values[std::min<size_t>(cut.begins[step], last)];
    out[step] = cut.values[std::max<size_t>(cut.ends[step], 1) - 1] - firsts[step];
  }
  const Extrapolation* const stretches = extrapolations_.data();
  if (!is_counter) {
    for (size_t step = 0; step < steps; ++step) out[step] *= stretches[step].Factor();
    return;
  }
  if (has_resets) AddResets(cut, out);
  WithSimd([=, seconds = function.name == "rate" ? SecondsOf(cut.range.range) : 1] {
    for (size_t step = 0; step < steps; ++step)
      out[step] *= stretches[step].CounterFactor(firsts[step], out[step]) / seconds;
  });
}

// Sliding a sum by subtraction would change its bits. Each window is summed afresh instead, and
// eight side by side, as far as the shortest of them goes.
void WindowKernels::Sum(const Cut& cut, bool averages, double* out) {
  static constexpr size_t kLanes = 8;
  WithSimd([&cut, averages, out] {
    CheckpointPacer pacer;
    for (size_t first = 0; first < cut.steps(); first += kLanes) {
      pacer.Count(cut.SizeAt(first));
      const size_t lanes = std::min(kLanes, cut.steps() - first);
      size_t common = lanes == kLanes ? SIZE_MAX : 0;
      std::array<const double*, kLanes> starts{};
      for (size_t lane = 0; lane < lanes; ++lane) {
        common = std::min(common, cut.SizeAt(first + lane));
        starts[lane] = cut.values + cut.begins[first + lane];
      }
      std::array<double, kLanes> sums{};
      std::array<double, kLanes> errors{};
      for (size_t i = 0; i < common; ++i) {
        std::array<double, kLanes> terms;
        for (size_t lane = 0; lane < kLanes; ++lane) terms[lane] = starts[lane][i];
#pragma GCC unroll 1
        for (size_t lane = 0; lane < kLanes; ++lane)
          AddCompensated(terms[lane], sums[lane], errors[lane]);
      }
      for (size_t lane = 0; lane < lanes; ++lane) {
        const std::span window(starts[lane], cut.SizeAt(first + lane));
        for (const double x : window.subspan(common)) AddCompensated(x, sums[lane], errors[lane]);
        const double count = averages ? static_cast<double>(window.size()) : 1;
        out[first + lane] = averages && !std::isfinite(sums[lane])
                                ? Mean(window)
                                : sums[lane] / count + errors[lane] / count;
      }
    }
  });
}

void WindowKernels::Extreme(const Cut& cut, bool greatest, double* out) {
  if (scratch_.size() < cut.times.size()) scratch_.resize(cut.times.size());
  (greatest ? Slide<Greater> : Slide<Lesser>)(cut, scratch_.data(), out);
}

// A window's count is the difference of two running counts.
void WindowKernels::CountNeighbours(const Cut& cut, bool counts_changes, double* out) {
  const size_t first = cut.begins[0];
  const double* values = cut.values + first;
  scratch_.assign(cut.ends[cut.steps() - 1] - first, 0);
  for (size_t i = 1; i < scratch_.size(); ++i) {
    const bool counts =
        counts_changes ? IsChange(values[i - 1], values[i]) : values[i] < values[i - 1];
    scratch_[i] = scratch_[i - 1] + (counts ? 1 : 0);
  }
  for (size_t step = 0; step < cut.steps(); ++step) {
    if (cut.SizeAt(step) > 0)
      out[step] = scratch_[cut.ends[step] - 1 - first] - scratch_[cut.begins[step] - first];
  }
}

}  // namespace qe::promql::matrices
