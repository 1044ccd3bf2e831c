#include <algorithm>
#include <map>

#include "engine/functions/promql/buckets.h"
#include "engine/interpreter/promql/vectors.h"
#include "engine/plan/promql/histogram_operators.h"

namespace qe::promql::stepwise {
namespace {

std::map<Labels, Vector> Grouped(const LabelGrouping& grouping, const Vector& samples) {
  std::map<Labels, Vector> groups;
  for (const Sample& sample : samples) groups[grouping.KeyOf(sample.labels)].push_back(sample);
  return groups;
}

Labels MarkedLike(const Vector& members, const Labels& group) {
  const bool is_marked = std::ranges::any_of(members, &Labels::is_marked, &Sample::labels);
  return group.Named(is_marked ? Naming::kMark : Naming::kKeep);
}

}  // namespace

Vector InLabelOrder(Vector samples) {
  std::ranges::sort(samples, {}, &Sample::labels);
  return samples;
}

Vector FloatsOf(Vector samples) {
  std::erase_if(samples, [](const Sample& sample) { return IsHistogram(sample.value); });
  return samples;
}

Vector Aggregated(const GroupAggregate& aggregate, double parameter, const Vector& input,
                  Byproducts& byproducts) {
  Vector result;
  for (const auto& [key, members] : Grouped(aggregate.grouping, InLabelOrder(input))) {
    std::vector<double> values;
    for (const Sample& member : members) values.push_back(member.value);
    const Site site{byproducts, key, aggregate.position, aggregate.checks_resets};
    AddIfPresent(result,
                 {MarkedLike(members, key), aggregate.aggregation->Of(values, parameter, site)});
  }
  return result;
}

Vector Counted(const CountValues& count, const Vector& input) {
  std::map<Labels, double> counts;
  for (const Sample& sample : input) ++counts[count.GroupOf(sample.labels, sample.value)];
  Vector result;
  for (const auto& [labels, value] : counts) result.push_back({labels, value});
  return result;
}

Vector Limited(const GroupLimit& limit, size_t count, const Vector& sorted) {
  Vector result;
  for (const auto& [key, members] : Grouped(limit.grouping, sorted))
    std::copy_n(members.begin(), std::min(count, members.size()), std::back_inserter(result));
  return result;
}

Vector Sampled(const SeriesSample& sample, double parameter, const Vector& input, Span span) {
  if (!sample.by_ratio)
    return Limited({sample.grouping}, CountOf(parameter, span), InLabelOrder(input));
  CheckRatio(parameter, span);
  Vector result = Limited({sample.grouping}, input.size(), InLabelOrder(input));
  std::erase_if(
      result, [&](const Sample& one) { return !IsInRatio(SampleOffsetOf(one.labels), parameter); });
  return result;
}

Vector OfBuckets(const Histogram& histogram, std::span<const double> arguments, const Vector& input,
                 Byproducts& byproducts) {
  Annotations& annotations = byproducts.annotations;
  std::map<Labels, std::vector<Bucket>> histograms;
  for (const auto& [labels, count] : InLabelOrder(FloatsOf(input))) {
    if (const std::optional<double> bound = BoundOf(labels)) {
      histograms[HistogramOf(labels)].push_back({*bound, count});
    } else {
      annotations.WarnOfBound(labels, histogram.naming, histogram.positions[0]);
    }
  }
  // A histogram that is there in both forms gives no result.
  Vector natives;
  std::vector<Labels> in_both_forms;
  for (const Sample& sample : InLabelOrder(input)) {
    if (!IsHistogram(sample.value)) continue;
    if (histograms.contains(sample.labels.Unmarked())) {
      Site{byproducts, sample.labels, histogram.positions[0]}.WarnOfClassicWithNative();
      in_both_forms.push_back(sample.labels.Unmarked());
    } else {
      natives.push_back(sample);
    }
  }
  for (const Labels& labels : in_both_forms) histograms.erase(labels);

  Vector result;
  for (auto& [labels, buckets] : histograms) {
    std::ranges::stable_sort(buckets, {}, &Bucket::bound);
    if (histogram.is_fraction) {
      result.push_back(
          {histogram.ResultLabels(labels, 0), BucketFraction(arguments[0], arguments[1], buckets)});
      continue;
    }
    for (const double q : arguments) {
      std::vector<Bucket> copy = buckets;
      bool repaired = false;
      result.push_back({histogram.ResultLabels(labels, q), BucketQuantile(q, copy, repaired)});
      if (repaired) annotations.InformOfRepair(labels, histogram.naming, histogram.positions[0]);
    }
  }
  for (const auto& [labels, value] : natives) {
    const Site site{byproducts, labels, histogram.positions[0]};
    for (size_t i = 0; i < (histogram.is_fraction ? 1 : arguments.size()); ++i) {
      result.push_back({histogram.ResultLabels(labels.Unmarked(), arguments[i]),
                        EstimateFromNative(histogram, arguments.subspan(i), value, site)});
    }
  }
  return result;
}

}  // namespace qe::promql::stepwise
