// What the operators on instant vectors do at one step.
#pragma once

#include <span>
#include <vector>

#include "engine/base/buffer.h"
#include "engine/plan/promql/contracts.h"

namespace qe::promql::stepwise {

struct Sample {
  Labels labels;
  double value;
};

using Vector = CountedVector<Sample>;

// Adds the sample, unless its computation gave none.
inline void AddIfPresent(Vector& samples, Sample sample) {
  if (IsPresent(sample.value)) samples.push_back(std::move(sample));
}

// grouping.cc
Vector InLabelOrder(Vector samples);
Vector FloatsOf(Vector samples);
Vector Aggregated(const GroupAggregate& aggregate, double parameter, const Vector& input,
                  Byproducts& byproducts);
Vector Counted(const CountValues& count, const Vector& input);
Vector Limited(const GroupLimit& limit, size_t count, const Vector& sorted);
Vector Sampled(const SeriesSample& sample, double parameter, const Vector& input, Span span);
Vector OfBuckets(const Histogram& histogram, std::span<const double> arguments, const Vector& input,
                 Byproducts& byproducts);

// matching.cc
Vector Matched(const BinaryOp& op, const Vector& left, const Vector& right, Span span,
               Byproducts& byproducts);
Vector Combined(const VectorSetOp& op, const Vector& left, const Vector& right);
Vector Enriched(const InfoEnrich& info, const Vector& input, const Vector& infos, Span span);

}  // namespace qe::promql::stepwise
