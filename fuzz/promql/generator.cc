#include "fuzz/promql/generator.h"

#include "fuzz/promql/series_script.h"
#include "fuzz/promql/writer.h"

namespace qe::fuzz {
namespace {

// One query being written.
struct PromqlDraft {
  PromqlWriter& writer;
  uint64_t turn;
  Entropy& entropy = writer.entropy();
  bool is_range = entropy.Percent(55);
  Grain grain = writer.AnyGrain();
  size_t depth = entropy.Below(2);

  const Callable& InTurn(const std::vector<Callable>& all) const { return all[turn % all.size()]; }
  std::string CallInTurn(const std::vector<Callable>& all) const {
    return writer.Call(InTurn(all), grain, depth);
  }
};

// Only an instant query may give a range vector or a string.
std::string SelectorQuery(const PromqlDraft& draft) {
  PromqlWriter& writer = draft.writer;
  if (draft.is_range || draft.entropy.Percent(40))
    return draft.entropy.Percent(70) ? writer.Vector(draft.grain, 0) : writer.Scalar(2);
  if (draft.entropy.Percent(5)) return R"('a "b"\n')";
  if (draft.entropy.Percent(20)) {
    return Cat({writer.Selector(draft.grain), "[", writer.Window(), "] ",
                draft.entropy.OneOf({"anchored", "smoothed"}), writer.Modifiers()});
  }
  return writer.RangeVector(draft.grain, 2 * draft.depth);
}

std::string OperatorQuery(const PromqlDraft& draft) {
  if (draft.entropy.Percent(20)) return draft.writer.WithScalar(draft.grain, draft.depth);
  if (draft.entropy.Percent(15)) return draft.writer.SetOperation(draft.grain, draft.depth);
  return draft.writer.Match(draft.grain, draft.depth);
}

std::string HistogramQuery(const PromqlDraft& draft) {
  // Most of the functions give nothing for floats.
  const std::vector<Callable>& all = HistogramFunctions();
  if (draft.writer.has_histograms() || draft.InTurn(all).arguments != "B")
    return draft.CallInTurn(all);
  return Cat({draft.CallInTurn(all), " or ", draft.writer.Call(all[0], draft.grain, draft.depth)});
}

std::string SubqueryQuery(const PromqlDraft& draft) {
  PromqlWriter& writer = draft.writer;
  const auto over = [&](const std::string& range) {
    return Cat({draft.entropy.OneOf({"sum_over_time", "last_over_time", "count_over_time", "rate",
                                     "max_over_time", "ts_of_first_over_time"}),
                "(", range, ")"});
  };
  std::string inner = over(writer.Subquery(draft.grain, draft.depth));
  if (draft.entropy.Percent(50)) return inner;
  return over(
      Cat({inner, "[", writer.Window(), ":", writer.SubqueryStep(), "]", writer.Modifiers()}));
}

// Series that differ only in their names lose them, and something then reads or sets the name.
std::string NamesQuery(const PromqlDraft& draft) {
  PromqlWriter& writer = draft.writer;
  Entropy& entropy = draft.entropy;
  const auto dropped = [&] {
    const std::string selector = writer.Colliding();
    switch (entropy.Below(5)) {
      case 0: return Cat({"-", selector});
      case 1: return Cat({"sum_over_time(", selector, "[", writer.Window(), "])"});
      case 2: return Cat({selector, " > bool 1"});
      case 3: return Cat({"abs(", writer.Selector(kPerTarget), ") or on (__name__) ", selector});
      default: return Cat({selector, " > 2"});
    }
  };
  std::string inner = Cat({"(", dropped(), ")"});
  switch (entropy.Below(7)) {
    case 0: return Cat({"sum by (__name__", entropy.OneOf({"", ", job"}), ") ", inner});
    case 1: return Cat({"label_replace(", inner, R"-(, "x", "$1", "__name__", "(.*)"))-"});
    case 2: return Cat({"label_join(", inner, R"(, "__name__", "_", "__name__", "job"))"});
    case 3: return Cat({"last_over_time(", inner, "[", writer.Window(), ":])"});
    case 4: return Cat({entropy.OneOf({"topk(1, ", "count(", "count_values('x', "}), inner, ")"});
    case 5:
      return Cat({inner, entropy.OneOf({" + ", " >= ", " == bool ", " or "}),
                  "on (__name__, job, instance) (", dropped(), ")"});
    default: return inner;
  }
}

// What the guards of MatchersIntoSetOperandRule exist for: a matcher on the left that is or is not
// on a key, and a right side that may fail for series which the matcher would leave out.
std::string HazardQuery(const PromqlDraft& draft) {
  PromqlWriter& writer = draft.writer;
  Entropy& entropy = draft.entropy;
  const std::string matcher =
      entropy.Percent(70) ? entropy.OneOf({R"(job="api")", R"(job!="api")", R"(instance="2")"})
                          : writer.Matcher();
  const std::string left = Cat({entropy.OneOf({"temp{", "requests_total{"}), matcher, "}"});
  const std::string right = entropy.Percent(25)   ? R"(-{__name__=~"temp|level"})"
                            : entropy.Percent(40) ? writer.Selector(kPerTarget)
                                                  : writer.Vector(kPerTarget, draft.depth);
  return Cat({entropy.Percent(25) ? Cat({"sum by (job, instance) (", left, ")"}) : left,
              entropy.OneOf({" and", " and", " and", " unless"}),
              writer.Grouping(entropy.Below(kFinest), "on", "ignoring"), " ", right});
}

struct PromqlLane {
  std::string_view name;
  std::string (*write)(const PromqlDraft& draft);
};

constexpr auto kLanes = std::to_array<PromqlLane>({
    {"selector", SelectorQuery},
    {"window", [](const PromqlDraft& draft) { return draft.CallInTurn(WindowFunctions()); }},
    {"function", [](const PromqlDraft& draft) { return draft.CallInTurn(SampleFunctions()); }},
    {"labels", [](const PromqlDraft& draft) { return draft.CallInTurn(LabelFunctions()); }},
    {"aggregate",
     [](const PromqlDraft& draft) {
       return draft.writer.Aggregate(draft.InTurn(Aggregations()), draft.grain, draft.depth);
     }},
    {"operator", OperatorQuery},
    {"histogram", HistogramQuery},
    {"subquery", SubqueryQuery},
    {"hazard", HazardQuery},
    {"names", NamesQuery},
    {"everything", [](const PromqlDraft& draft) { return draft.writer.Vector(draft.grain, 3); }},
});

}  // namespace

GeneratedCase GeneratePromql(Entropy& entropy, uint64_t turn) {
  const RandomSeries data(entropy);
  promql::Options options{.features = promql::kAllFeatures};
  options.features.delayed_name_removal = entropy.Percent(50);
  if (entropy.Percent(35))
    options.lookback =
        entropy.Pick(std::array{data.interval, data.interval + 1, 2 * data.interval});
  if (entropy.Percent(35)) options.subquery_step = data.interval;

  GeneratedCase generated{SeriesScript(data.series), {}, {Language::kPromql, options}};
  PromqlWriter writer(entropy, data, options.lookback);
  for (const PromqlLane& lane : kLanes) {
    const PromqlDraft draft{writer, turn};
    generated.queries.push_back(
        {{.text = Cat({writer.Eval(draft.is_range), lane.write(draft)})}, std::string(lane.name)});
  }
  return generated;
}

std::vector<std::string> PromqlLaneNames() {
  std::vector<std::string> names;
  names.reserve(kLanes.size());
  for (const PromqlLane& lane : kLanes) names.emplace_back(lane.name);
  return names;
}

}  // namespace qe::fuzz
