#include "engine/interpreter/promql/interpreter.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "engine/base/buffer.h"
#include "engine/base/watch.h"
#include "engine/interpreter/evaluate.h"
#include "engine/interpreter/promql/vectors.h"
#include "engine/plan/properties/properties.h"
#include "engine/storage/series.h"

namespace qe::promql::stepwise {
namespace {

using Steps = CountedVector<Vector>;

// A range vector at one step: the series that have samples in (begin, end].
struct Window {
  int64_t begin;
  int64_t end;
  std::vector<TimeSeries> series;
};
using WindowAt = std::function<Window(size_t step)>;

struct Run {
  const Tables& tables;
  Observer* observer;
  Annotations annotations;

  void Worked(size_t steps) const {
    if (observer != nullptr) observer->Worked(steps);
  }
};

Row RowOf(const Sample& sample) {
  return {Value::String(sample.labels.bytes()), Value(), Value::Double(sample.value)};
}

// The samples of the steps that lie in (begin, end], as series.
std::vector<TimeSeries> SeriesOf(const Steps& steps, const TimeGrid& grid, int64_t begin,
                                 int64_t end) {
  std::map<Labels, TimeSeries> by_labels;
  for (size_t step = 0; step < grid.count; ++step) {
    if (grid[step] <= begin || grid[step] > end) continue;
    for (const auto& [labels, value] : steps[step]) {
      TimeSeries& series = by_labels.try_emplace(labels, TimeSeries{labels}).first->second;
      series.times.push_back(grid[step]);
      series.values.push_back(value);
    }
  }
  std::vector<TimeSeries> all;
  all.reserve(by_labels.size());
  for (auto& [labels, series] : by_labels) all.push_back(std::move(series));
  return all;
}

Window Select(const TimeRange& range, const Operator& scan, int64_t time, const Run& run) {
  Window window{time - range.range, time};
  for (const TimeSeries& stored : run.tables.series->CopyAll()) {
    if (!AllAccept(As<SeriesScan>(scan)->matchers, stored.labels)) continue;
    run.Worked(stored.times.size());
    std::vector<size_t> chosen;
    for (size_t i = 0; i < stored.times.size(); ++i) {
      if (stored.times[i] > window.begin && stored.times[i] <= window.end) chosen.push_back(i);
    }
    if (range.kind != TimeRange::Kind::kRange && !chosen.empty()) chosen = {chosen.back()};
    TimeSeries series{stored.labels};
    for (const size_t i : chosen) {
      if (IsStale(stored.values[i])) continue;
      series.times.push_back(stored.times[i]);
      series.values.push_back(stored.values[i]);
    }
    if (!series.times.empty()) window.series.push_back(std::move(series));
  }
  return window;
}

// One operator, at the steps of one grid.
class Evaluation {
 public:
  Evaluation(const Operator& op, TimeGrid grid, Run& run) : op_(op), grid_(grid), run_(run) {
    run.Worked(grid.count);
    for (const SubplanPtr& subplan : SubplansOf(op))
      subplans_[subplan.get()] = Evaluation(*subplan->root, grid, run).Vectors();
  }

  PromqlResult Answer(const Request& request) {
    using Type = PromqlResult::Type;
    const int64_t time = grid_.start;
    const bool is_scalar = op_.inputs().empty();
    if (is_scalar && ArgumentsOf(op_)[0].type() == kVarchar)
      return {Type::kString, {{{}, {time}}}, ArgumentsOf(op_)[0].AsLiteral()->string()};
    if (!is_scalar && op_.input()->properties().kind == ResultKind::kRangeVector)
      return {Type::kMatrix, Below(grid_).Windows()(0).series};
    const Steps steps = is_scalar ? (*this)(VectorFromScalar{}) : Input();
    if (request.is_range()) return {Type::kMatrix, SeriesOf(steps, grid_, INT64_MIN, INT64_MAX)};
    PromqlResult result{is_scalar ? Type::kScalar : Type::kVector};
    for (const auto& [labels, value] : steps[0]) result.series.push_back({labels, {time}, {value}});
    return result;
  }

  Steps operator()(const TimeRange& range) {
    return EachStep([&] {
      Vector samples;
      for (const TimeSeries& series : Select(range, *op_.input(), grid_[step_], run_).series) {
        const bool is_time = range.kind == TimeRange::Kind::kTimestamp;
        samples.push_back({series.labels, is_time ? SecondsOf(series.times[0]) : series.values[0]});
      }
      return samples;
    });
  }

  Steps operator()(const TimeShift& shift) { return Below(shift.GridUnder(grid_)).Vectors(); }

  Steps operator()(const RangeAggregate& aggregate) {
    const RangeFunction& function = *aggregate.function;
    const WindowAt window_at = Below(grid_).Windows();
    std::set<Labels> answered;
    std::vector<double> first_parameters;
    Steps steps = EachStep([&] {
      const Window window = window_at(step_);
      std::array<double, 2> parameters{};
      std::ranges::copy(Arguments(), parameters.begin());
      Vector samples;
      for (const TimeSeries& series : window.series) {
        function.CheckParameters(parameters, op_.span());
        first_parameters.push_back(parameters[0]);
        if (series.times.size() < function.min_samples) continue;
        answered.insert(series.labels);
        samples.push_back({series.labels.Named(aggregate.naming),
                           function.value({series.times, series.values, window.begin, window.end,
                                           grid_[step_], parameters})});
      }
      return samples;
    });
    if (function.Has(RangeFunction::kTakesQuantile))
      run_.annotations.CheckQuantiles(first_parameters, aggregate.position);
    std::set<Labels> named;
    for (const Labels& labels : answered) {
      if (!named.insert(labels.Named(aggregate.naming)).second)
        FailSameLabels(labels.Named(aggregate.naming), op_.span());
      if (function.Has(RangeFunction::kWantsCounter))
        run_.annotations.CheckCounterName(labels, aggregate.position);
    }
    return steps;
  }

  Steps operator()(const GroupAggregate& aggregate) {
    const bool has_quantile = aggregate.aggregation->takes_quantile;
    if (has_quantile) run_.annotations.CheckQuantiles(AtAllSteps(0), aggregate.position);
    return EachVector([&](const Vector& input) {
      return Aggregated(aggregate, has_quantile ? Arguments()[0] : 0, input);
    });
  }

  Steps operator()(const CountValues& count) {
    return EachVector([&](const Vector& input) { return Counted(count, input); });
  }

  Steps operator()(const GroupLimit& limit) {
    return EachVector([&](const Vector& input) {
      return Limited(limit, CountOf(Arguments()[0], op_.span()), input);
    });
  }

  Steps operator()(const SeriesSample& sample) {
    if (sample.by_ratio) run_.annotations.CheckRatios(AtAllSteps(0), sample.position);
    return EachVector(
        [&](const Vector& input) { return Sampled(sample, Arguments()[0], input, op_.span()); });
  }

  Steps operator()(const Histogram& histogram) {
    for (size_t i = 0; !histogram.is_fraction && i < ArgumentsOf(op_).size(); ++i)
      run_.annotations.CheckQuantiles(AtAllSteps(i), histogram.positions[i + 1]);
    return EachVector([&](const Vector& input) {
      return OfBuckets(histogram, Arguments(), input, run_.annotations);
    });
  }

  Steps operator()(const Absent& absent) {
    return EachVector(
        [&](const Vector& input) { return input.empty() ? Vector{{absent.labels, 1}} : Vector(); });
  }

  Steps operator()(const VectorFromScalar&) {
    return EachStep([&] { return Vector{{Labels(), Arguments()[0]}}; });
  }

  Steps operator()(const BinaryOp& op) {
    return EachPair(
        [&](const Vector& a, const Vector& b) { return Matched(op, a, b, op_.span()); });
  }

  Steps operator()(const VectorSetOp& op) {
    return EachPair([&](const Vector& a, const Vector& b) { return Combined(op, a, b); });
  }

  Steps operator()(const InfoEnrich& info) {
    return EachPair(
        [&](const Vector& a, const Vector& b) { return Enriched(info, a, b, op_.span()); });
  }

  Steps operator()(const Request&) { FailInvariant("a Request is the root"); }
  Steps operator()(const SeriesScan&) { FailInvariant("a Scan is no instant vector"); }
  Steps operator()(const PromqlSubquery&) { FailInvariant("a subquery is no instant vector"); }

 private:
  Steps Vectors() {
    if (const auto* own = op_.As<Promql>()) return std::visit(*this, own->node->payload);
    return EachVector([&](Vector samples) {
      if (const auto* sort = op_.As<Sort>()) return Sorted(*sort, std::move(samples));
      if (const auto* filter = op_.As<Filter>()) {
        std::erase_if(samples, [&](const Sample& sample) {
          const Row row = RowOf(sample);
          return !oracle::Satisfies(filter->predicate, {context_, op_, {&row}});
        });
        return samples;
      }
      const std::vector<ProjectItem>& items = op_.As<Project>()->items;
      for (Sample& sample : samples) {
        sample = {Labels::FromBytes(Evaluate(items[0].expr, sample).string()),
                  Evaluate(items[2].expr, sample).real()};
      }
      return samples;
    });
  }

  WindowAt Windows() const {
    if (const auto* shift = As<TimeShift>(op_)) return Below(shift->GridUnder(grid_)).Windows();
    if (const auto* range = As<TimeRange>(op_)) {
      return [range, &scan = *op_.input(), grid = grid_, &run = run_](size_t step) {
        return Select(*range, scan, grid[step], run);
      };
    }
    const PromqlSubquery& subquery = *As<PromqlSubquery>(op_);
    const TimeGrid inner = subquery.GridUnder(grid_, op_.span());
    return [steps = Below(inner).Vectors(), inner, outer = grid_, range = subquery.range,
            &run = run_](size_t step) {
      run.Worked(inner.count);
      const int64_t end = outer[step];
      return Window{end - range, end, SeriesOf(steps, inner, end - range, end)};
    };
  }

  Vector Sorted(const Sort& sort, Vector samples) const {
    samples = InLabelOrder(std::move(samples));
    for (auto key = sort.keys.rbegin(); key != sort.keys.rend(); ++key) {
      std::ranges::stable_sort(samples, [&](const Sample& a, const Sample& b) {
        if (key->expr.type() == kDouble) return SortsBefore(a.value, b.value, key->descending);
        const int order = CompareValues(Evaluate(key->expr, a), Evaluate(key->expr, b));
        return key->descending ? order > 0 : order < 0;
      });
    }
    return samples;
  }

  Evaluation Below(const TimeGrid& grid, size_t side = 0) const {
    return {*op_.input(side), grid, run_};
  }
  Steps Input(size_t side = 0) const { return Below(grid_, side).Vectors(); }

  void MoveTo(size_t step) {
    Checkpoint();
    step_ = step;
    context_.seconds = SecondsOf(grid_[step]);
    for (const auto& [subplan, steps] : subplans_) {
      subplan_rows_[subplan].clear();
      std::ranges::transform(steps[step], std::back_inserter(subplan_rows_[subplan]), RowOf);
    }
  }

  Value Evaluate(const ScalarExpr& expr, const Sample& sample) const {
    const Row row = RowOf(sample);
    return oracle::Evaluate(expr, {context_, op_, {&row}});
  }

  std::vector<double> Arguments() const {
    std::vector<double> values;
    for (const ScalarExpr& argument : ArgumentsOf(op_))
      values.push_back(Evaluate(argument, {}).real());
    return values;
  }

  std::vector<double> AtAllSteps(size_t argument) {
    std::vector<double> values(grid_.count);
    for (size_t step = 0; step < grid_.count; ++step) {
      MoveTo(step);
      values[step] = Arguments()[argument];
    }
    return values;
  }

  Steps EachStep(absl::FunctionRef<Vector()> compute) {
    Steps steps;
    for (size_t step = 0; step < grid_.count; ++step) {
      MoveTo(step);
      const Vector sorted = InLabelOrder(steps.emplace_back(compute()));
      run_.Worked(sorted.size());
      const auto twin = std::ranges::adjacent_find(sorted, {}, &Sample::labels);
      if (twin != sorted.end()) FailSameLabels(twin->labels, op_.span());
    }
    return steps;
  }

  Steps EachVector(absl::FunctionRef<Vector(const Vector&)> compute) {
    const Steps input = Input();
    return EachStep([&] { return compute(input[step_]); });
  }

  Steps EachPair(absl::FunctionRef<Vector(const Vector&, const Vector&)> compute) {
    const std::array inputs = {Input(0), Input(1)};
    return EachStep([&] { return compute(inputs[0][step_], inputs[1][step_]); });
  }

  const Operator& op_;
  TimeGrid grid_;
  Run& run_;
  std::map<const Subplan*, Steps> subplans_;
  // What follows is of the current step.
  size_t step_ = 0;
  std::map<const Subplan*, std::vector<Row>> subplan_rows_;
  oracle::Context context_{run_.tables, nullptr, subplan_rows_};
};

}  // namespace
}  // namespace qe::promql::stepwise

namespace qe {

PromqlResult InterpretPromql(const Operator& root, const Tables& tables, Observer* observer) {
  const promql::Request& request = *promql::As<promql::Request>(root);
  promql::stepwise::Run run{tables, observer};
  PromqlResult result =
      promql::stepwise::Evaluation(root, request.GridOver(*tables.series->schema()), run)
          .Answer(request);
  Annotate(request, run.annotations);
  result.warnings = run.annotations.Warnings();
  result.infos = run.annotations.Infos();
  return result;
}

}  // namespace qe
