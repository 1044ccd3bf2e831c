#include "engine/functions/promql/growth.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

bool MixesKinds(std::span<const double> values) {
  return std::ranges::any_of(values, IsHistogram) && !std::ranges::all_of(values, IsHistogram);
}

bool HasFallen(double before, double after) {
  if (!IsHistogram(before) && !IsHistogram(after)) return after < before;
  return IsHistogram(before) != IsHistogram(after) ||
         IsReset(HistogramIn(before), HistogramIn(after));
}

// A start time that equals the previous sample's time marks a sample that counts only what happened
// since. But if the previous one had no valid start time, it just says when the counter was first
// seen.
bool HasStartedAnew(const SampleWindow& window, size_t i) {
  const auto valid_start = [&](size_t at) -> std::optional<int64_t> {
    const int64_t start = window.StartTimeAt(at);
    return start != kNoStartTime && start < window.times[at] ? std::optional(start) : std::nullopt;
  };
  const std::optional<int64_t> start = valid_start(i);
  return start && (*start > window.times[i - 1] ||
                   (*start == window.times[i - 1] && valid_start(i - 1).has_value()));
}

void CheckStartTimes(const SampleWindow& window, const Site& site) {
  for (size_t i = 1; i < window.start_times.size(); ++i) {
    const int64_t start = window.start_times[i];
    if (start != kNoStartTime && start < window.times[i - 1] && start != window.start_times[i - 1])
      return site.WarnOfOverlappingStart();
  }
}

void CheckKinds(const SampleWindow& window, bool is_counter, const Site& site) {
  for (size_t i = 0; i < window.size(); ++i) {
    if (is_counter || i == 0 || i + 1 == window.size())
      site.ExpectKind(HistogramIn(window.values[i]), is_counter);
  }
}

// Adds up samples of one kind. Floats are added in order, without compensation, as in Prometheus.
class GrowthSum {
 public:
  GrowthSum(double last, const Site& site) : site_(site), float_sum_(last) {
    if (IsHistogram(last)) terms_.push_back({&HistogramIn(last)});
  }

  void Add(double value, double sign = 1) {
    if (IsHistogram(value)) return terms_.push_back({&HistogramIn(value), sign});
    float_sum_ += sign * value;
  }

  // `factor_for` is given the sum, or a histogram's count.
  template <typename FactorFor>
  double Scaled(FactorFor factor_for) const {
    if (terms_.empty()) return float_sum_ * factor_for(float_sum_);
    std::optional<NativeHistogram> sum = site_.Sum(terms_, "subtraction");
    if (!sum) return NoSample();
    sum->hint = ResetHint::kGauge;
    const double factor = factor_for(sum->count);
    return site_.Keep(Multiplied(*std::move(sum), factor));
  }

 private:
  const Site& site_;
  double float_sum_;
  std::vector<HistogramTerm> terms_;
};

double ExtrapolatedGrowth(const SampleWindow& window, bool is_counter, double seconds,
                          const Site& site) {
  // A counter that started in the window was zero then, and needs no guess at the window's begin.
  const int64_t start = window.StartTimeAt(0);
  const bool has_started =
      is_counter && start != kNoStartTime && start > window.begin && start < window.times[0];
  if (window.size() < 2 && !has_started) return NoSample();
  const double first = window.values[0];
  if (IsHistogram(first)) CheckKinds(window, is_counter, site);
  if (is_counter) CheckStartTimes(window, site);

  // A first histogram that a reset cancels is left out, since its layout may not fit the others'.
  const bool cancels_first =
      IsHistogram(first) && is_counter && window.size() > 1 && FollowsReset(window, 1);
  GrowthSum sum(window.values.back(), site);
  if (!cancels_first) sum.Add(first, -1);
  for (size_t i = cancels_first ? 2 : 1; is_counter && i < window.size(); ++i) {
    if (FollowsReset(window, i)) sum.Add(window.values[i - 1]);
  }

  Extrapolation extrapolation(window.times, window.begin, window.end);
  if (has_started) {
    sum.Add(first);
    extrapolation.sampled = SecondsOf(window.times.back() - start);
    extrapolation.before = 0;
  }
  return sum.Scaled([&](double growth) {
    if (!is_counter) return extrapolation.Factor();
    const double initial = IsHistogram(first) ? HistogramIn(first).count : first;
    return extrapolation.CounterFactor(initial, growth) / seconds;
  });
}

// The value at `time` on the line from sample i - 1 to sample i.
double Interpolated(const SampleWindow& window, size_t i, int64_t time, bool is_counter,
                    const Site& site) {
  const double before = window.values[i - 1];
  const double after = window.values[i];
  const double share = static_cast<double>(time - window.times[i - 1]) /
                       static_cast<double>(window.times[i] - window.times[i - 1]);
  const bool is_from_zero = is_counter && HasFallen(before, after);
  if (!IsHistogram(after)) return is_from_zero ? after * share : before + (after - before) * share;

  if (HistogramIn(before).is_custom() != HistogramIn(after).is_custom())
    return site.WarnOfExponentialWithCustom();
  if (is_from_zero) return site.Keep(Multiplied(HistogramIn(after), share));
  const std::array<HistogramTerm, 2> terms = {
      {{&HistogramIn(before), 1 - share}, {&HistogramIn(after), share}}};
  return site.Keep(*site.Sum(terms, "addition"));
}

// The values at the two edges of a window's NeededPart, whose samples are of one kind.
struct Edges {
  Edges(const SampleWindow& part, bool is_counter, const Site& site)
      : is_left_between(part.extension == Extension::kSmoothed && part.times[0] < part.begin),
        left(is_left_between ? Interpolated(part, 1, part.begin, is_counter, site)
                             : part.values[0]),
        right(part.times.back() > part.end
                  ? Interpolated(part, part.size() - 1, part.end, is_counter, site)
                  : part.values.back()) {}

  bool is_left_between;
  double left;
  double right;
};

double ExtendedGrowth(const SampleWindow& part, bool is_counter, double seconds, const Site& site) {
  if (IsHistogram(part.values[0])) {
    const auto is_custom = [](double value) { return HistogramIn(value).is_custom(); };
    if (std::ranges::any_of(part.values, is_custom) && !std::ranges::all_of(part.values, is_custom))
      return site.WarnOfExponentialWithCustom();
    CheckKinds(part, is_counter, site);
  }
  const Edges edges(part, is_counter, site);
  GrowthSum sum(edges.right, site);
  sum.Add(edges.left, -1);
  // A left edge between two samples has taken a reset between them into account.
  for (size_t i = edges.is_left_between ? 2 : 1; is_counter && i < part.size(); ++i) {
    if (HasFallen(part.values[i - 1], part.values[i])) sum.Add(part.values[i - 1]);
  }
  return sum.Scaled([=](double) { return 1 / seconds; });
}

}  // namespace

bool FollowsReset(const SampleWindow& window, size_t i) {
  return HasFallen(window.values[i - 1], window.values[i]) || HasStartedAnew(window, i);
}

double Growth(const SampleWindow& window, bool is_counter, double seconds, const Site& site) {
  if (MixesKinds(window.values)) return site.WarnOfFloatsWithHistograms();
  return (window.extension == Extension::kNone ? ExtrapolatedGrowth : ExtendedGrowth)(
      window, is_counter, seconds, site);
}

double LastGrowth(const SampleWindow& window, bool is_counter, const Site& site) {
  if (window.size() < 2) return NoSample();
  const SampleWindow two = window.Part(window.size() - 2, window.size());
  if (MixesKinds(two.values)) return site.WarnOfFloatsWithHistograms();
  const bool is_from_zero = is_counter && FollowsReset(two, 1);
  const double seconds = is_counter ? SecondsOf(two.times[1] - two.times[0]) : 1;
  if (!IsHistogram(two.values[0]))
    return (is_from_zero ? two.values[1] : two.values[1] - two.values[0]) / seconds;

  CheckKinds(two, is_counter, site);
  GrowthSum sum(two.values[1], site);
  if (!is_from_zero) sum.Add(two.values[0], -1);
  return sum.Scaled([=](double) { return 1 / seconds; });
}

SampleWindow NeededPart(const SampleWindow& window) {
  const std::span<const int64_t> times = window.times;
  if (times.empty() || times.back() <= window.begin || times[0] > window.end)
    return window.Part(0, 0);
  const size_t inside = std::ranges::upper_bound(times, window.begin) - times.begin();
  const size_t at_end = std::ranges::lower_bound(times, window.end) - times.begin();
  return window.Part(std::max<size_t>(inside, 1) - 1, std::min(at_end + 1, times.size()));
}

TimeSeries WithEdges(const SampleWindow& window, const Site& site) {
  TimeSeries series{site.series};
  const SampleWindow part = NeededPart(window);
  if (part.size() == 0) return series;
  if (MixesKinds(part.values)) {
    site.WarnOfFloatsWithHistograms();
    return series;
  }
  const Edges edges(part, false, site);
  if (IsPresent(edges.left)) series.Append(part.begin, edges.left);
  for (size_t i = 0; i < part.size(); ++i) {
    if (part.times[i] > part.begin && part.times[i] < part.end)
      series.Append(part.times[i], part.values[i]);
  }
  if (IsPresent(edges.right)) series.Append(part.end, edges.right);
  return series;
}

double SmoothedValue(const SampleWindow& window, const Site& site) {
  if (window.size() == 0) return NoSample();
  if (MixesKinds(window.values)) return site.WarnOfFloatsWithHistograms();
  const size_t next = std::ranges::upper_bound(window.times, window.end) - window.times.begin();
  if (next == 0) return NoSample();
  if (next == window.size() || window.times[next - 1] == window.end) return window.values[next - 1];
  const auto is_counter = [&](size_t i) {
    return IsHistogram(window.values[i]) && !HistogramIn(window.values[i]).is_gauge();
  };
  return Interpolated(window, next, window.end, is_counter(next - 1) || is_counter(next), site);
}

}  // namespace qe::promql
