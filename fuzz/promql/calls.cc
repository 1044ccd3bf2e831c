// Functions and aggregations. One that is added to a list in engine/functions/promql is written
// without a change here. One that the binder treats specially needs a line below.
#include "engine/base/text.h"
#include "engine/functions/promql/histogram_estimates.h"
#include "engine/functions/promql/range_functions.h"
#include "engine/functions/promql/reductions.h"
#include "engine/functions/registry.h"
#include "fuzz/promql/writer.h"

namespace qe::fuzz {

const std::vector<Callable>& WindowFunctions() {
  static const std::vector<Callable> kAll = [] {
    using promql::RangeFunction;
    std::vector<Callable> all;
    for (const RangeFunction& function : promql::AllRangeFunctions()) {
      const char parameter = function.Has(RangeFunction::kTakesFactors) ? 'F' : 'S';
      const char window = function.Has(RangeFunction::kTakesSmoothed)   ? 'E'
                          : function.Has(RangeFunction::kTakesAnchored) ? 'C'
                                                                        : 'M';
      all.push_back(
          {std::string(function.name), function.Has(RangeFunction::kTakesQuantile)
                                           ? "QM" + std::string(function.parameters - 1, parameter)
                                           : window + std::string(function.parameters, parameter)});
    }
    return all;
  }();
  return kAll;
}

const std::vector<Callable>& SampleFunctions() {
  static const std::vector<Callable> kAll = [] {
    std::vector<Callable> all = {
        {"round", "V"},           {"round", "VS"},    {"clamp_min", "VS"},
        {"clamp_max", "VS"},      {"clamp", "VSS"},   {"clamp", "VQK"},
        {"timestamp", "V"},       {"timestamp", "V"}, {"sort", "V"},
        {"sort_desc", "V"},       {"hour", ""},       {"day_of_week", ""},
        {"start_timestamp", "T"},
    };
    for (const Function& function : AllFunctions(ExprSemantics::kPromql)) {
      if (function.parameters == std::vector{TypeKind::kDouble} && IsNameStart(function.name[0]))
        all.push_back({std::string(function.name), "V"});
    }
    return all;
  }();
  return kAll;
}

const std::vector<Callable>& LabelFunctions() {
  static const std::vector<Callable> kAll = {
      {"label_replace", "VDRLX"},
      {"label_replace", "VDRLX"},
      {"label_join", "VDJLL"},
      {"label_join", "VDJ"},
      {"label_join", "VDJLLL"},
      {"sort_by_label", "VLL"},
      {"sort_by_label_desc", "VL"},
      {"sort_by_label", "V"},
      {"info", "V"},
      {"info", "V"},
      {"info", "VI"},
      {"info", "VI"},
      {"absent", "A"},
      {"absent_over_time", "W"},
  };
  return kAll;
}

const std::vector<Callable>& HistogramFunctions() {
  static const std::vector<Callable> kAll = [] {
    std::vector<Callable> all = {
        {"histogram_quantile", "QB"},   {"histogram_quantile", "QB"},
        {"histogram_fraction", "QKB"},  {"histogram_fraction", "SSB"},
        {"histogram_quantiles", "BDQ"}, {"histogram_quantiles", "BDQF"},
    };
    for (const promql::HistogramStatistic& statistic : promql::AllHistogramStatistics())
      all.push_back({std::string(statistic.name), "B"});
    return all;
  }();
  return kAll;
}

const std::vector<Callable>& ScalarFunctions() {
  static const std::vector<Callable> kAll = {
      {"min_of", "SS"}, {"max_of", "SS"}, {"time", ""}, {"pi", ""},
      {"start", ""},    {"end", ""},      {"step", ""}, {"range", ""},
  };
  return kAll;
}

const std::vector<Callable>& Aggregations() {
  static const std::vector<Callable> kAll = [] {
    std::vector<Callable> all = {{"topk", "KV"},
                                 {"bottomk", "KV"},
                                 {"limitk", "KV"},
                                 {"limit_ratio", "PV"},
                                 {"count_values", "DV"}};
    for (const promql::Aggregation& aggregation : promql::AllAggregations())
      all.push_back({std::string(aggregation.name), aggregation.takes_quantile ? "QV" : "V"});
    return all;
  }();
  return kAll;
}

// Mostly a usual value; else one that changes from step to step, or any scalar.
std::string PromqlWriter::Parameter(std::initializer_list<std::string_view> usual, size_t depth) {
  if (!entropy_.Percent(25)) return entropy_.OneOf(usual);
  if (entropy_.Percent(25)) return Scalar(depth);
  return Cat({"(", entropy_.OneOf(usual), " * ",
              entropy_.OneOf({"scalar(knob or on () vector(1))", "(1 + time() % 7) / 7"}), ")"});
}

std::string PromqlWriter::Buckets(Grain grain, size_t depth) {
  if (entropy_.Percent(4)) return Vector(grain, depth);
  std::string buckets = entropy_.Percent(5) ? R"({le!="", __name__=~".+"})" : "latency_bucket";
  if (has_histograms() && entropy_.Percent(70)) buckets = Selector(std::max(grain, kPerTarget));
  buckets = entropy_.Percent(50)
                ? buckets + Modifiers()
                : Cat({entropy_.OneOf({"rate(", "increase(", "last_over_time(", "sum_over_time("}),
                       buckets, "[", Window(), "]", Modifiers(), ")"});
  if (entropy_.Percent(15)) buckets = Cat({"(", buckets, Operator(false), " ", Scalar(depth), ")"});
  if (grain >= kPerTarget && entropy_.Percent(70)) return buckets;
  return Cat({"sum by (le", grain == 0 ? "" : ", ", KeyLabels(grain), ") (", buckets, ")"});
}

std::string PromqlWriter::Argument(char letter, Grain grain, size_t depth) {
  const auto quoted = [](std::string_view text) { return Cat({"\"", text, "\""}); };
  const auto missing = [&] {
    return Cat({entropy_.OneOf({"none", "old", "new"}), "{",
                Repeat(entropy_.Below(4), ", ", [&] { return Matcher(); }), "}"});
  };
  switch (letter) {
    case 'V': return Vector(grain, depth);
    case 'M': return RangeVector(grain, depth);
    case 'S': return Scalar(depth);
    case 'T': return Vector(grain, entropy_.Percent(10) ? depth : 0);
    // A range vector that may be extended in either way, and one that may only be anchored.
    case 'E':
    case 'C':
      if (!entropy_.Percent(35)) return RangeVector(grain, depth);
      return Cat({Selector(grain), "[", Window(), "]", Extension(letter == 'E'), Modifiers()});
    case 'B': return Buckets(grain, depth);
    // An instant vector and a range vector that are often empty.
    case 'A':
      return entropy_.Percent(25) ? WithScalar(grain, depth) : Cat({missing(), Modifiers()});
    case 'W':
      return entropy_.Percent(25) ? RangeVector(grain, depth)
                                  : Cat({missing(), "[", Window(), "]", Modifiers()});
    // A quantile, a smoothing factor, a count and a proportion.
    case 'Q': return Parameter({"0.5", "0.9", "0", "1", "0.25", "0.99", "-0.5", "1.5"}, depth);
    case 'F': return Parameter({"0.3", "0.1", "0.2"}, depth);
    case 'K': return Parameter({"1", "2", "3", "1.9", "10"}, depth);
    case 'P': return Parameter({"0.8", "-0.7", "1", "-1", "0.5", "1.5"}, depth);
    // Labels to read and to write, a separator, a replacement and a regular expression.
    case 'L': return quoted(LabelName());
    case 'D': return quoted(entropy_.Percent(60) ? "x" : LabelName());
    case 'J': return quoted(entropy_.OneOf({"-", "", ";"}));
    case 'R': return quoted(entropy_.OneOf({"$1", "same", "", "${1}_$2", "$n$$", "$1x", "temp"}));
    case 'X': return quoted(entropy_.OneOf({"(.*)", "(.)(.*)", "a(?P<n>.+)|db", "", "(2)", ".+"}));
    default:  // 'I', the matchers of info.
      return entropy_.OneOf({R"({version=~".+"})", R"({region=~".*"})", R"({version!="1.9"})",
                             R"({__name__=~".+_info"})", R"({__name__!="target_info"})",
                             R"({__name__=~".+_info", version=~".*", commit=~".*"})"});
  }
}

std::string PromqlWriter::Call(const Callable& function, Grain grain, size_t depth) {
  return Cat({function.name, "(",
              Joined(function.arguments, ", ",
                     [&](char letter) { return Argument(letter, grain, depth); }),
              ")"});
}

std::string PromqlWriter::Aggregate(const Callable& aggregation, Grain grain, size_t depth) {
  // These keep their input's labels, so their groups are coarser than their result.
  const bool picks = aggregation.arguments[0] == 'K' || aggregation.arguments[0] == 'P';
  const Grain groups = picks ? entropy_.Below(std::max<Grain>(grain, 1)) : grain;
  const Grain input = picks ? grain : entropy_.Between(std::max(grain, kPerTarget), kFinest);
  const std::string grouping =
      groups == 0 && entropy_.Percent(70) ? "" : Grouping(groups, "by", "without");
  const std::string arguments = Call({"", aggregation.arguments}, input, depth);
  return aggregation.name + (entropy_.Percent(30) ? arguments + grouping : grouping + arguments);
}

}  // namespace qe::fuzz
