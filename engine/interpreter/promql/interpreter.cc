#include "engine/interpreter/promql/interpreter.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "engine/base/buffer.h"
#include "engine/base/watch.h"
#include "engine/functions/promql/growth.h"
#include "engine/interpreter/evaluate.h"
#include "engine/interpreter/promql/selection.h"
#include "engine/interpreter/promql/vectors.h"
#include "engine/plan/promql/histogram_operators.h"
#include "engine/plan/properties/properties.h"
#include "engine/types/metric_text.h"

namespace qe::promql::stepwise {
namespace {

using Steps = CountedVector<Vector>;

using WindowAt = std::function<Window(size_t step)>;

struct Run {
  const Tables& tables;
  Observer* observer;
  Byproducts byproducts;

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
      by_labels.try_emplace(labels, TimeSeries{labels}).first->second.Append(grid[step], value);
    }
  }
  std::vector<TimeSeries> all;
  all.reserve(by_labels.size());
  for (auto& [labels, series] : by_labels) all.push_back(std::move(series));
  return all;
}

std::vector<TimeSeries> Shown(const Window& window, Byproducts& byproducts) {
  std::vector<TimeSeries> shown;
  if (window.extension == Extension::kNone) {
    shown = window.series;
    for (TimeSeries& series : shown) series.start_times.clear();
    return shown;
  }
  for (const TimeSeries& series : window.series) {
    shown.push_back(WithEdges(window.Of(series), {byproducts, series.labels, Position()}));
    if (shown.back().times.empty()) shown.pop_back();
  }
  return shown;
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
      return {Type::kMatrix, Shown(Below(grid_).Windows()(0), run_.byproducts)};
    const Steps steps = is_scalar ? (*this)(VectorFromScalar{}) : Input();
    if (request.is_range()) return {Type::kMatrix, SeriesOf(steps, grid_, INT64_MIN, INT64_MAX)};
    PromqlResult result{is_scalar ? Type::kScalar : Type::kVector};
    for (const auto& [labels, value] : steps[0])
      result.series.emplace_back(TimeSeries{labels}).Append(time, value);
    return result;
  }

  Steps operator()(const TimeRange& range) {
    const Selector selector = SelectorFor(range);
    return EachStep([&] {
      run_.Worked(selector.samples());
      return selector.VectorAt(grid_[step_], op_.span());
    });
  }

  Steps operator()(const TimeShift& shift) { return Below(shift.GridUnder(grid_)).Vectors(); }

  Steps operator()(const RangeAggregate& aggregate) {
    const RangeFunction& function = *aggregate.function;
    const WindowAt window_at = Below(grid_).Windows();
    std::vector<double> first_parameters;
    Steps steps = EachStep([&] {
      const Window window = window_at(step_);
      std::array<double, 2> parameters{};
      std::ranges::copy(Arguments(), parameters.begin());
      Vector samples;
      for (const TimeSeries& series : window.series) {
        function.CheckParameters(parameters, op_.span());
        first_parameters.push_back(parameters[0]);
        SampleWindow own = window.Of(series);
        own.now = grid_[step_];
        own.parameters = parameters;
        const double value = function.Of(
            own, {run_.byproducts, series.labels, aggregate.position, aggregate.checks_resets});
        if (function.Has(RangeFunction::kWantsCounter) && IsPresent(value) && !IsHistogram(value))
          run_.byproducts.annotations.CheckCounterName(series.labels, aggregate.position);
        AddIfPresent(samples, {series.labels.Named(aggregate.naming), value});
      }
      return samples;
    });
    if (function.Has(RangeFunction::kTakesQuantile))
      run_.byproducts.annotations.CheckQuantiles(first_parameters, aggregate.position);
    return steps;
  }

  Steps operator()(const GroupAggregate& aggregate) {
    const bool has_quantile = aggregate.aggregation->takes_quantile;
    if (has_quantile) run_.byproducts.annotations.CheckQuantiles(AtAllSteps(0), aggregate.position);
    return EachVector([&](const Vector& input) {
      return Aggregated(aggregate, has_quantile ? Arguments()[0] : 0, input, run_.byproducts);
    });
  }

  Steps operator()(const CountValues& count) {
    return EachVector([&](const Vector& input) { return Counted(count, input); });
  }

  Steps operator()(const GroupLimit& limit) {
    const Evaluation sorting = Below(grid_);
    const Sort& sort = *op_.input()->As<Sort>();
    const Steps unsorted = sorting.Input();
    return EachStep([&] {
      const Vector sorted = sorting.Sorted(sort, unsorted[step_]);
      if (sorted.size() < unsorted[step_].size()) {
        Site{run_.byproducts, Labels(), limit.position}.InformOfIgnoredInAggregation(
            sort.keys[0].descending ? "topk" : "bottomk");
      }
      return Limited(limit, CountOf(Arguments()[0], op_.span()), sorted);
    });
  }

  Steps operator()(const SeriesSample& sample) {
    if (sample.by_ratio) run_.byproducts.annotations.CheckRatios(AtAllSteps(0), sample.position);
    return EachVector(
        [&](const Vector& input) { return Sampled(sample, Arguments()[0], input, op_.span()); });
  }

  Steps operator()(const Histogram& histogram) {
    for (size_t i = 0; !histogram.is_fraction && i < ArgumentsOf(op_).size(); ++i)
      run_.byproducts.annotations.CheckQuantiles(AtAllSteps(i), histogram.positions[i + 1]);
    return EachVector([&](const Vector& input) {
      return OfBuckets(histogram, Arguments(), input, run_.byproducts);
    });
  }

  Steps operator()(const OfHistogram& of) {
    return EachVector([&](const Vector& input) {
      Vector samples;
      for (const auto& [labels, value] : input) {
        if (IsHistogram(value))
          samples.push_back({labels.Named(of.naming), of.statistic->value(HistogramIn(value))});
      }
      return samples;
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
    return EachPair([&](const Vector& a, const Vector& b) {
      return Matched(op, a, b, op_.span(), run_.byproducts);
    });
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
    return EachVector([&](const Vector& input) {
      if (const auto* sort = op_.As<Sort>()) return Sorted(*sort, input);
      Vector samples;
      for (const Sample& sample : input) {
        if (const auto* filter = op_.As<Filter>()) {
          if (Passes(*filter, sample)) samples.push_back(sample);
          continue;
        }
        const std::vector<ProjectItem>& items = op_.As<Project>()->items;
        AddIfPresent(samples, {Labels::FromBytes(Evaluate(items[0].expr, sample).string()),
                               NewValue(items[2].expr, sample)});
      }
      return samples;
    });
  }

  bool Passes(const Filter& filter, const Sample& sample) const {
    return std::ranges::all_of(filter.predicate.conjuncts, [&](const ScalarExpr& conjunct) {
      if (IsHistogram(sample.value) && ReadsColumns(conjunct))
        return IsPresent(NewValue(conjunct, sample));
      return Evaluate(conjunct, sample).is_true();
    });
  }

  double NewValue(const ScalarExpr& expr, const Sample& sample) const {
    if (!IsHistogram(sample.value) || !ReadsColumns(expr)) return Evaluate(expr, sample).real();
    const auto scalar = [&](const ScalarExpr& operand) { return Evaluate(operand, {}).real(); };
    return EvaluateOnHistogram(expr, sample.value, scalar,
                               {run_.byproducts, sample.labels, kNoPosition});
  }

  Selector SelectorFor(const TimeRange& range) const {
    return {range, *As<SeriesScan>(*op_.input()), grid_, *run_.tables.series, run_.byproducts};
  }

  WindowAt Windows() const {
    if (const auto* shift = As<TimeShift>(op_)) return Below(shift->GridUnder(grid_)).Windows();
    if (const auto* range = As<TimeRange>(op_)) {
      return [selector = SelectorFor(*range), grid = grid_, &run = run_](size_t step) {
        run.Worked(selector.samples());
        return selector.WindowAt(grid[step]);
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
      if (key->expr.type() == kDouble) samples = FloatsOf(std::move(samples));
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
      std::ranges::transform(FloatsOf(steps[step]), std::back_inserter(subplan_rows_[subplan]),
                             RowOf);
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
  Annotate(request, run.byproducts.annotations);
  result.warnings = run.byproducts.annotations.Warnings();
  result.infos = run.byproducts.annotations.Infos();
  return result;
}

}  // namespace qe
