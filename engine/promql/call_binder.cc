// PromQL's functions. To add one that no list of engine/functions/promql covers, add an entry to
// the table at the end.
#include <algorithm>
#include <numbers>
#include <set>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "engine/plan/model/subplan.h"
#include "engine/promql/binder.h"
#include "engine/promql/expr_binder.h"

namespace qe::promql {
namespace {

// A call whose arguments are as many as its function takes.
struct Arguments {
  const ast::Expr& call;
  BindContext& context;
  const std::string& name = call.As<ast::Call>()->name;
  Span span = call.span;

  size_t size() const { return call.operands.size(); }
  const ast::Expr& operator[](size_t index) const { return *call.operands[index]; }
  OperatorPtr Vector(size_t index) const { return BindVector((*this)[index], name, context); }
  ScalarExpr Scalar(size_t index) const { return BindScalar((*this)[index], name, context); }
  std::string String(size_t index) const { return BindString((*this)[index], name, context); }
  ScalarExpr LabelName(size_t index, std::string_view role) const {
    return Text(BindLabelName((*this)[index], role, context), span);
  }
  Position PositionOf(size_t index) const { return context.PositionOf((*this)[index].span); }
};

// A registered function of each sample's value, and of the scalars that follow the vector.
Bound OfEachSample(const Arguments& args) {
  const OperatorPtr input =
      args.size() == 0 ? MakeNode(VectorFromScalar{}, {}, args.span, {EvalTimestamp(args.span)})
                       : args.Vector(0);
  std::vector<ScalarExpr> values = {ValueRef()};
  for (size_t i = 1; i < args.size(); ++i) values.push_back(args.Scalar(i));
  if (args.name == "round" && args.size() == 1) values.push_back(Number(1, args.span));
  return {Revalued(input, Apply(args.name, std::move(values), args.span), args.context, args.span)};
}

// The result is empty where the bounds cross.
Bound Clamp(const Arguments& args) {
  constexpr int kMaxRepeatingCalls = 6;
  OperatorPtr input = args.Vector(0);
  if (++args.context.repeating_calls > kMaxRepeatingCalls) {
    Fail(ErrorCategory::kLimit, args.span, "clamp may nest in its bounds at most {} deep",
         kMaxRepeatingCalls);
  }
  const ScalarExpr low = args.Scalar(1);
  const ScalarExpr high = args.Scalar(2);
  --args.context.repeating_calls;
  if (low.AsLiteral() == nullptr || high.AsLiteral() == nullptr ||
      high.AsLiteral()->real() < low.AsLiteral()->real()) {
    const ScalarExpr cross = Comparison(CompareOp::kLess, high, low, args.span);
    input = Filtered(input, MakeCondition(expr::Not{}, {cross}, args.span), args.span);
  }
  return {
      Revalued(input, Apply("clamp", {ValueRef(), low, high}, args.span), args.context, args.span)};
}

OperatorPtr WindowsFor(const RangeFunction& function, const Arguments& args, size_t index) {
  OperatorPtr windows = BindRangeVector(args[index], args.name, args.context);
  const auto* selector = args[index].As<ast::Selector>();
  if (selector == nullptr || function.Takes(selector->extension)) return windows;
  std::set<std::string_view> others;
  for (const RangeFunction& other : AllRangeFunctions()) {
    if (other.Takes(selector->extension)) others.insert(other.name);
  }
  Fail(ErrorCategory::kBind, args[index].span,
       "{} modifier can only be used with: {} - not with {}", KeywordOf(selector->extension),
       Joined(others, ", "), args.name);
}

Bound OfEachWindow(const RangeFunction& function, const Arguments& args) {
  using enum RangeFunction::Trait;
  const size_t vector = function.Has(kTakesQuantile) ? 1 : 0;
  OperatorPtr input;
  std::vector<ScalarExpr> parameters;
  for (size_t i = 0; i < args.size(); ++i) {
    if (i == vector) input = WindowsFor(function, args, i);
    if (i != vector) parameters.push_back(args.Scalar(i));
  }
  const RangeAggregate aggregate{
      &function, function.Has(kKeepsName) ? Naming::kKeep : args.context.dropping(),
      args.PositionOf(0),
      args.context.uses_only_totals &&
          (args.name == "sum_over_time" || args.name == "avg_over_time")};
  return {MakeNode(aggregate, {input}, args.span, std::move(parameters))};
}

// Only a selector's samples have times of their own, and start times.
Bound Timestamp(const Arguments& args) {
  const bool is_start = args.name == "start_timestamp";
  const auto* selector = args[0].As<ast::Selector>();
  if (selector != nullptr && selector->range == nullptr) {
    const auto kind = is_start ? TimeRange::Kind::kStartTimestamp : TimeRange::Kind::kTimestamp;
    return {
        Revalued(BindSelector(args[0], args.context, kind), ValueRef(), args.context, args.span)};
  }
  if (is_start) return {Filtered(args.Vector(0), MakeBoolean(false, args.span), args.span)};
  return {Revalued(args.Vector(0), EvalTimestamp(args.span), args.context, args.span)};
}

// The labels that a selector requires to equal some value, and has no other matcher for.
Labels LabelsAskedFor(const ast::Expr& expr) {
  Labels labels;
  if (expr.As<ast::Selector>() == nullptr) return labels;
  std::set<std::string> equated;
  for (const Matcher& matcher : expr.As<ast::Selector>()->matchers) {
    const bool sets = matcher.op() == MatchOp::kEqual && equated.insert(matcher.label()).second;
    labels = labels.With(matcher.label(), sets ? matcher.text() : "");
  }
  return labels.With(kMetricName, "");
}

Bound Absence(const Arguments& args) {
  const RangeFunction* presence = FindRangeFunction("present_over_time");
  const OperatorPtr present = args.name == "absent"
                                  ? args.Vector(0)
                                  : MakeNode(RangeAggregate{presence, Naming::kKeep},
                                             {WindowsFor(*presence, args, 0)}, args.span);
  return {MakeNode(Absent{LabelsAskedFor(args[0])}, {present}, args.span)};
}

Bound Sorting(const Arguments& args) {
  std::optional<Position>& first_sort = args.context.request.first_sort;
  if (!first_sort) first_sort = args.context.PositionOf(args.span);
  const OperatorPtr input = args.Vector(0);
  std::vector<ScalarExpr> keys;
  for (size_t i = 1; i < args.size(); ++i) {
    const ScalarExpr label =
        Apply("label", {LabelsRef(), Text(args.String(i), args.span)}, args.span);
    keys.push_back(Apply("natural_key", {label}, args.span));
  }
  keys.push_back(args.name.starts_with("sort_by_label") ? LabelsRef() : ValueRef());
  return {Sorted(input, std::move(keys), args.name.ends_with("_desc"), args.span)};
}

Bound ReplaceLabel(const Arguments& args) {
  const OperatorPtr input = args.Vector(0);
  std::vector<ScalarExpr> values = {LabelsRef(), args.LabelName(1, "destination label name")};
  for (const size_t i : {2, 3, 4}) values.push_back(Text(args.String(i), args[i].span));
  if (CompileRegex(args.String(4)) == nullptr) {
    Fail(ErrorCategory::kRuntime, args[4].span, "invalid regular expression in label_replace(): {}",
         args.String(4));
  }
  return {Relabelled(input, Apply("label_replace", std::move(values), args.span), args.span)};
}

Bound JoinLabels(const Arguments& args) {
  const OperatorPtr input = args.Vector(0);
  const ScalarExpr target = args.LabelName(1, "destination label name");
  const ScalarExpr separator = Text(args.String(2), args.span);
  ScalarExpr joined = Text("", args.span);
  for (size_t i = 3; i < args.size(); ++i) {
    const ScalarExpr part =
        Apply("label", {LabelsRef(), args.LabelName(i, "source label name")}, args.span);
    joined =
        i == 3 ? part : Apply("||", {Apply("||", {joined, separator}, args.span), part}, args.span);
  }
  return {
      Relabelled(input, Apply("set_label", {LabelsRef(), target, joined}, args.span), args.span)};
}

Bound OfBuckets(const Arguments& args) {
  const bool is_labelled = args.name == "histogram_quantiles";
  const size_t vector = is_labelled ? 0 : args.size() - 1;
  Histogram histogram{
      args.name == "histogram_fraction", "", args.context.dropping(), {args.PositionOf(vector)}};
  OperatorPtr input;
  std::vector<ScalarExpr> arguments;
  for (size_t i = 0; i < args.size(); ++i) {
    if (i == vector) {
      input = BindHistograms(args[i], args.name, false, args.context);
    } else if (is_labelled && i == 1) {
      histogram.quantile_label = BindLabelName(args[i], "label name", args.context);
    } else {
      arguments.push_back(args.Scalar(i));
      histogram.positions.push_back(args.PositionOf(i));
    }
  }
  return {MakeNode(std::move(histogram), {input}, args.span, std::move(arguments))};
}

Bound OfEachHistogram(const HistogramStatistic& statistic, const Arguments& args) {
  return {MakeNode(OfHistogram{&statistic, args.context.dropping()},
                   {BindHistograms(args[0], args.name, !statistic.reads_buckets, args.context)},
                   args.span)};
}

Bound ToScalar(const Arguments& args) {
  const SubplanPtr subplan =
      MakeSubplan({SubqueryKind::kScalarOfVector, args.Vector(0), {}, args.span.begin, args.span});
  return {.value = MakeSubquery({subplan, false}, std::nullopt, args.span)};
}

Bound ToVector(const Arguments& args) {
  return {MakeNode(VectorFromScalar{}, {}, args.span, {args.Scalar(0)})};
}

Bound OfScalars(const Arguments& args) {
  return {.value = Apply(args.name, {args.Scalar(0), args.Scalar(1)}, args.span)};
}

Bound OfRequest(const Arguments& args) {
  return {.value = Number(RequestValue(args.name, args.context), args.span)};
}

Bound Time(const Arguments& args) { return {.value = EvalTimestamp(args.span)}; }
Bound Pi(const Arguments& args) { return {.value = Number(std::numbers::pi, args.span)}; }
Bound Info(const Arguments& args) { return {BindInfo(args.call, args.context)}; }

struct Entry {
  std::vector<std::string_view> names;
  size_t least;  // Arguments.
  size_t most;
  Bound (*bind)(const Arguments& args);
  bool is_experimental = false;
};

const std::vector<Entry>& Entries() {
  constexpr size_t kMany = kMaxNesting;
  constexpr bool kExperimental = true;
  static const std::vector<Entry> kEntries = {
      {{"minute", "hour", "day_of_week", "day_of_month", "day_of_year", "days_in_month", "month",
        "year"},
       0,
       1,
       OfEachSample},
      {{"round"}, 1, 2, OfEachSample},
      {{"clamp_min", "clamp_max"}, 2, 2, OfEachSample},
      {{"clamp"}, 3, 3, Clamp},
      {{"timestamp"}, 1, 1, Timestamp},
      {{"absent", "absent_over_time"}, 1, 1, Absence},
      {{"sort", "sort_desc"}, 1, 1, Sorting},
      {{"sort_by_label", "sort_by_label_desc"}, 1, kMany, Sorting, kExperimental},
      {{"label_replace"}, 5, 5, ReplaceLabel},
      {{"label_join"}, 3, kMany, JoinLabels},
      {{"histogram_quantile"}, 2, 2, OfBuckets},
      {{"histogram_fraction"}, 3, 3, OfBuckets},
      {{"histogram_quantiles"}, 3, 12, OfBuckets, kExperimental},
      {{"scalar"}, 1, 1, ToScalar},
      {{"vector"}, 1, 1, ToVector},
      {{"min_of", "max_of"}, 2, 2, OfScalars, kExperimental},
      {{"start", "end", "step", "range"}, 0, 0, OfRequest, kExperimental},
      {{"time"}, 0, 0, Time},
      {{"pi"}, 0, 0, Pi},
      {{"info"}, 1, 2, Info, kExperimental},
      {{"start_timestamp"}, 1, 1, Timestamp, kExperimental},
  };
  return kEntries;
}

[[noreturn]] void FailUnknown(const std::string& name, Span call) {
  throw Error(ErrorCategory::kBind, fmt::format("unknown function '{}'", name),
              Span{call.begin, static_cast<uint32_t>(call.begin + name.size())},
              Suggest(name, FunctionNames()));
}

}  // namespace

std::vector<std::string> FunctionNames() {
  std::set<std::string> names = {"topk", "bottomk", "limitk", "limit_ratio", "count_values"};
  for (const Entry& entry : Entries()) {
    for (const std::string_view name : entry.names) names.emplace(name);
  }
  for (const RangeFunction& function : AllRangeFunctions()) names.emplace(function.name);
  for (const HistogramStatistic& statistic : AllHistogramStatistics())
    names.emplace(statistic.name);
  for (const Aggregation& aggregation : AllAggregations()) names.emplace(aggregation.name);
  for (const Function& function : AllFunctions(ExprSemantics::kPromql)) {
    if (function.parameters == std::vector{TypeKind::kDouble} && IsNameStart(function.name[0]))
      names.emplace(function.name);
  }
  return {names.begin(), names.end()};
}

void CheckArgumentCount(const ast::Expr& call, size_t least, size_t most) {
  const size_t count = call.operands.size();
  if (count >= least && count <= most) return;
  const size_t bound = count < least ? least : most;
  Fail(ErrorCategory::kBind, call.span, "{} takes {}{} argument{}, and not {}",
       call.As<ast::Call>()->name,
       least == most   ? ""
       : count < least ? "at least "
                       : "at most ",
       bound, bound == 1 ? "" : "s", count);
}

Bound BindCall(const ast::Expr& call, BindContext& context) {
  const Arguments args{call, context};
  for (const Entry& entry : Entries()) {
    if (std::ranges::count(entry.names, args.name) == 0) continue;
    if (entry.is_experimental) context.RequireExperimental(args.name, call.span);
    CheckArgumentCount(call, entry.least, entry.most);
    return entry.bind(args);
  }
  if (const RangeFunction* function = FindRangeFunction(args.name)) {
    if (function->Has(RangeFunction::kExperimental))
      context.RequireExperimental(args.name, call.span);
    CheckArgumentCount(call, function->parameters + 1, function->parameters + 1);
    return OfEachWindow(*function, args);
  }
  if (const HistogramStatistic* statistic = FindHistogramStatistic(args.name)) {
    CheckArgumentCount(call, 1, 1);
    return OfEachHistogram(*statistic, args);
  }
  if (FindFunction(args.name, std::array{kDouble}, ExprSemantics::kPromql) == nullptr)
    FailUnknown(args.name, call.span);
  CheckArgumentCount(call, 1, 1);
  return OfEachSample(args);
}

}  // namespace qe::promql
