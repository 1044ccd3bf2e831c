#include "fuzz/promql/random_series.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "fuzz/promql/random_histograms.h"

namespace qe::fuzz {
namespace {

// Sums of these lose digits, overflow or cancel.
constexpr auto kOddValues = std::to_array<double>(
    {NAN, INFINITY, -INFINITY, -0.0, 0, 1e308, -1e308, 1.7e308, 5e-324, 1e16, -1e16, 0.1, 1e-7});
constexpr auto kGaugeValues = std::to_array<double>({1, 2, 3, 0, -1, 0.5, 10, 0.1, -2.5, 7, 100.3});
constexpr auto kKnobValues = std::to_array<double>({1, 2, 0.5, 0, 0.9, 3, -1, 0.25});

struct ScrapeTarget {
  Labels labels;
  std::vector<int64_t> times;  // Its metrics share them, as in a real scrape.
};

class Scraper {
 public:
  Scraper(Entropy& entropy, RandomSeries& data)
      : entropy_(entropy),
        data_(data),
        trouble_(entropy.Pick(std::array<size_t, 4>{0, 2, 5, 12})),
        prefers_custom_buckets_(entropy.Percent(35)),
        has_start_times_(entropy.Percent(20)) {}

  void ScrapeAll() {
    // The engine takes many series in several batches.
    const size_t rarity = entropy_.Below(500);
    const size_t instances = rarity == 499 ? 70 : rarity >= 480 ? 9 : 2;
    AddGauge(Named({{}, Times()}, "knob"), kKnobValues);
    for (const std::string_view job : {"api", "db"}) {
      const Labels labels = Labels().With("job", job);
      AddGauge(Named({labels, Times()}, "weight"), kGaugeValues);
      for (size_t i = 0; i < instances; ++i) {
        if (i > 0 && entropy_.Percent(35)) continue;
        // 2 comes before 10 in natural order only.
        ScrapeTarget target{labels.With("instance", std::to_string(2 + 8 * i)), Times()};
        if (entropy_.Percent(15))
          target.labels = target.labels.With("zone", entropy_.OneOf({"east", "wést", "a\nb"}));
        Scrape(target, job == "api" && i == 0);
      }
    }
  }

 private:
  // The first target has every metric.
  void Scrape(const ScrapeTarget& target, bool is_first) {
    const auto has = [&](size_t chance) { return is_first || entropy_.Percent(chance); };
    AddGauge(Named(target, "temp"), kGaugeValues);
    PerhapsMakeHistograms(40, /*is_gauge=*/true);
    if (has(85)) AddCounter(Named(target, "errors_total"));
    if (entropy_.Percent(40)) AddGauge(Named(target, "level"), kGaugeValues);
    for (const std::string_view code : {"200", "500"}) {
      if (has(70)) AddCounter(With(Named(target, "requests_total"), "code", code));
    }
    if (has(10)) AddSuccessors(Named(target, "old"), Named(target, "new").labels);
    if (has(15)) AddHistogram(Named(target, "latency_bucket"));
    // Without `le`, it is the same histogram in its native form.
    if (const ScrapeTarget native = Named(target, "latency_bucket");
        data_.has_histograms && entropy_.Percent(25) &&
        std::ranges::count(data_.series, native.labels, &TimeSeries::labels) == 0) {
      AddCounter(native);
    }
    if (has(50)) {
      const ScrapeTarget info = With(Named(target, "target_info"), "version", "1.9");
      AddSuccessors(info, info.labels.With("version", "1.10").With("region", "eu"));
    }
    if (entropy_.Percent(20)) {
      const std::string label = entropy_.OneOf({"commit", "commit", "version"});
      AddGauge(With(Named(target, "build_info"), label, "f00"), std::array{1.0});
    }
    if (has(0)) {
      const ScrapeTarget typed =
          With(With(Named(target, "a.b"), "__type__", "gauge"), "__unit__", "s");
      AddGauge(With(typed, "c.d", "x"), kGaugeValues);
    }
  }

  static ScrapeTarget With(ScrapeTarget target, std::string_view label, std::string_view value) {
    target.labels = target.labels.With(label, value);
    return target;
  }
  static ScrapeTarget Named(const ScrapeTarget& target, std::string_view name) {
    return With(target, kMetricName, name);
  }

  // Queries' times and durations lie at and beside multiples of the interval, and so do these.
  std::vector<int64_t> Times() {
    const size_t manner = trouble_ == 0 ? 0 : entropy_.Below(5);
    std::vector<int64_t> times;
    for (size_t i = 0; i < data_.scrapes; ++i) {
      int64_t time = static_cast<int64_t>(i) * data_.interval;
      if (manner == 3) time += static_cast<int64_t>(entropy_.Below(3)) - 1;
      if (manner == 4) time += data_.interval * static_cast<int64_t>(entropy_.Below(100)) / 101;
      times.push_back(std::max<int64_t>(time, 0));
    }
    return times;
  }

  // Adds a series with gaps, staleness markers and odd values, but with at least one sample.
  void Add(const ScrapeTarget& target, const std::vector<double>& values) {
    TimeSeries series{target.labels};
    for (size_t i = 0; i < target.times.size(); ++i) {
      double value = values[i];
      if (entropy_.Percent(trouble_)) value = entropy_.Pick(kOddValues);
      if (entropy_.Percent(trouble_ / 2)) value = StaleMarker();
      series.Append(target.times[i], value);
      if (entropy_.Percent(trouble_)) i += entropy_.Pick(std::array<size_t, 4>{1, 1, 2, 6});
    }
    data_.series.push_back(std::move(series));
  }

  void AddGauge(const ScrapeTarget& target, std::span<const double> choices) {
    std::vector<double> values(target.times.size());
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = i > 0 && entropy_.Percent(25) ? values[i - 1] : entropy_.Pick(choices);
    Add(target, values);
  }

  void AddCounter(const ScrapeTarget& target) {
    double count = entropy_.Pick(std::array<double, 4>{0, 1, 100, 1e15});
    std::vector<double> values;
    for (size_t i = 0; i < target.times.size(); ++i) {
      values.push_back(count);
      if (entropy_.Percent(10)) count = 0;
      count += entropy_.Pick(std::array<double, 5>{1, 0, 5, 0.3, 20});
    }
    Add(target, values);
    PerhapsMakeHistograms(80, /*is_gauge=*/false);
    if (has_start_times_) AddStartTimes(data_.series.back());
  }

  // Replaces the floats of the last series, or seldom only those from some sample on.
  void PerhapsMakeHistograms(size_t chance, bool is_gauge) {
    if (!data_.has_histograms || !entropy_.Percent(chance)) return;
    TimeSeries& series = data_.series.back();
    const size_t count = series.values.size();
    series.histograms =
        RandomHistograms(entropy_, count, prefers_custom_buckets_ != entropy_.Percent(5), is_gauge);
    for (size_t i = entropy_.Percent(15) ? entropy_.Below(count) : 0; i < count; ++i) {
      if (!IsStale(series.values[i])) series.values[i] = SampleOf(series.histograms[i]);
    }
  }

  // A start time mostly stays, and else lies at or near the sample's time or the previous one's.
  void AddStartTimes(TimeSeries& series) {
    int64_t start = kNoStartTime;
    for (size_t i = 0; i < series.times.size(); ++i) {
      if (i == 0 || entropy_.Percent(35)) {
        start = series.times[i - (i > 0 && entropy_.Percent(50) ? 1 : 0)] +
                entropy_.Pick(std::array<int64_t, 6>{0, 0, 1, -1, -5000, -data_.interval});
      }
      series.start_times.push_back(start);
    }
  }

  // The first ends, with a marker or by growing old, about when the second begins.
  void AddSuccessors(const ScrapeTarget& first, const Labels& second) {
    const auto turn = static_cast<ptrdiff_t>(entropy_.Between(2, first.times.size() - 1));
    const auto overlap = static_cast<ptrdiff_t>(entropy_.Percent(90) ? 1 : 2);
    AddGauge({first.labels, {first.times.begin(), first.times.begin() + turn}}, kGaugeValues);
    if (entropy_.Percent(70)) data_.series.back().values.back() = StaleMarker();
    AddGauge({second, {first.times.begin() + turn - overlap, first.times.end()}}, kGaugeValues);
  }

  void AddHistogram(const ScrapeTarget& target) {
    std::vector<std::string> bounds = {entropy_.OneOf({"0.1", "0.1", "0", "-1", "-Inf"}), "1"};
    if (entropy_.Percent(30))
      bounds.push_back(entropy_.OneOf({"10", "1.0", "1e1", "x", "", "NaN"}));
    if (!entropy_.Percent(8)) bounds.emplace_back("+Inf");
    std::vector<double> counts(target.times.size());
    for (const std::string& bound : bounds) {
      // A negative share makes this bucket count less than the one below it.
      const double share = entropy_.Pick(std::array<double, 8>{1, 2, 5, 3, 1, 0, -1, -1e-14});
      double own = 0;
      for (double& count : counts) count += (own += entropy_.Percent(25) ? 0 : share);
      Add(With(target, "le", bound), counts);
    }
  }

  Entropy& entropy_;
  RandomSeries& data_;
  size_t trouble_;  // Of a hundred samples, how many are odd, and how many precede a gap.
  bool prefers_custom_buckets_;
  bool has_start_times_;
};

}  // namespace

RandomSeries::RandomSeries(Entropy& entropy)
    : interval(entropy.Pick(std::array<int64_t, 5>{60'000, 15'000, 30'000, 60'000, 150'000})),
      scrapes(entropy.Between(6, 12)),
      has_histograms(entropy.Percent(40)) {
  Scraper(entropy, *this).ScrapeAll();
}

}  // namespace qe::fuzz
