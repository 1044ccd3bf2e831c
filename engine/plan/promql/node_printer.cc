#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/plan/promql/node_text.h"
#include "engine/plan/text/notation.h"
#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

std::string Quoted(std::string_view text) { return QuoteEscaped(text, '\''); }

std::string Names(std::string_view key, const std::vector<std::string>& names) {
  return fmt::format("{}=[{}]", key, Joined(names, ", ", PrintName));
}

std::string Grouping(const LabelGrouping& grouping) {
  return Names(grouping.excludes ? "without" : "by", grouping.names);
}

std::string Matching(const LabelGrouping& matching) {
  if (matching.excludes && matching.names.empty()) return "";
  return Names(matching.excludes ? "ignoring" : "on", matching.names);
}

std::string Matchers(const std::vector<Matcher>& matchers) {
  return Joined(matchers, ", ", [](const Matcher& matcher) {
    return fmt::format("{}{}{}", PrintName(matcher.label()), matcher.symbol(),
                       Quoted(matcher.text()));
  });
}

std::string Named(Naming naming) {
  if (naming == Naming::kKeep) return "";
  return fmt::format("name={}", kNamingNames[static_cast<size_t>(naming)]);
}

std::string LineAndColumn(Position at) { return fmt::format("{}:{}", at.line, at.column); }
std::string Placed(Position at) { return at == Position{} ? "" : "position=" + LineAndColumn(at); }

std::string Filled(std::string_view key, const std::optional<Value>& fill) {
  return fill ? fmt::format("{}={}", key, FormatSample(fill->real())) : "";
}

// Leaves out the fields that are empty.
std::string Line(std::string_view name, std::vector<std::string> fields) {
  std::erase(fields, "");
  return fmt::format("{}[{}]", name, Joined(fields, ", "));
}

struct NodePrinter {
  std::string operator()(const Request& request) const {
    std::string times;
    if (request.is_range()) {
      times = fmt::format("start={}, end={}, step={}", FormatSeconds(request.times->start),
                          FormatSeconds(request.times->end), FormatDuration(request.times->step));
    } else if (request.times) {
      times = "time=" + FormatSeconds(request.times->start);
    }
    return Line("Request", {times, request.is_fixed ? "fixed" : "",
                            request.first_sort ? "sort=" + LineAndColumn(*request.first_sort) : "",
                            arguments.empty() ? "" : "value=" + arguments});
  }

  std::string operator()(const SeriesScan& scan) const {
    return Line("Scan", {Matchers(scan.matchers)});
  }

  std::string operator()(const TimeRange& range) const {
    std::string extension;
    if (range.extension != Extension::kNone) {
      extension = kExtensionNames[range.extension == Extension::kAnchored ? 0 : 1];
      extension += FormatDuration(range.lookback);
    }
    return Line("TimeRange", {std::string(kTimeRangeNames[static_cast<size_t>(range.kind)]),
                              FormatDuration(range.range), extension, Placed(range.position)});
  }

  std::string operator()(const TimeShift& shift) const {
    return Line("TimeShift", {shift.at ? "at=" + FormatSeconds(*shift.at) : "",
                              shift.offset == 0 ? "" : "offset=" + FormatDuration(shift.offset)});
  }

  std::string operator()(const PromqlSubquery& subquery) const {
    return fmt::format("PromqlSubquery[range={}, step={}]", FormatDuration(subquery.range),
                       FormatDuration(subquery.step));
  }

  std::string operator()(const RangeAggregate& aggregate) const {
    return Line("Aggregate",
                {Call(aggregate.function->name), "per-series", Named(aggregate.naming),
                 Placed(aggregate.position), aggregate.checks_resets ? "checks-resets" : ""});
  }

  std::string operator()(const GroupAggregate& aggregate) const {
    return Line("Aggregate",
                {Call(aggregate.aggregation->name), Grouping(aggregate.grouping),
                 Placed(aggregate.position), aggregate.checks_resets ? "checks-resets" : ""});
  }

  std::string operator()(const CountValues& count) const {
    return Line("Aggregate",
                {"count_values", "label=" + PrintName(count.label), Grouping(count.grouping)});
  }

  std::string operator()(const GroupLimit& limit) const {
    return Line("Limit", {arguments, Grouping(limit.grouping), Placed(limit.position)});
  }

  std::string operator()(const SeriesSample& sample) const {
    return Line("PromqlSeriesSample", {Call(sample.by_ratio ? "limit_ratio" : "limitk"),
                                       Grouping(sample.grouping), Placed(sample.position)});
  }

  std::string operator()(const BinaryOp& op) const {
    const std::string_view symbol =
        std::visit(Overloaded{[](const Function* function) { return function->name; },
                              [](auto other) { return SymbolOf(other); }},
                   op.op);
    const char* group = op.many_side() == 0 ? "group_left" : "group_right";
    return Line("BinaryOp",
                {std::string(symbol), op.return_bool ? "bool" : "", Matching(op.matching),
                 op.cardinality == Cardinality::kOneToOne ? "" : Names(group, op.included),
                 Filled("fill_left", op.fill_many), Filled("fill_right", op.fill_one),
                 Named(op.naming), Placed(op.position)});
  }

  std::string operator()(const VectorSetOp& op) const {
    return Line("BinaryOp",
                {std::string(kSetOpNames[static_cast<size_t>(op.kind)]), Matching(op.matching)});
  }

  std::string operator()(const VectorFromScalar&) const {
    return Line("PromqlVectorFromScalar", {arguments});
  }

  std::string operator()(const Absent& absent) const {
    return Line("Aggregate", {"absent", "labels=" + PrintLabels(absent.labels)});
  }

  std::string operator()(const Histogram& histogram) const {
    const std::string& label = histogram.quantile_label;
    return Line("Aggregate",
                {Call(histogram.is_fraction ? "histogram_fraction" : "histogram_quantile"),
                 label.empty() ? "" : "label=" + PrintName(label), Named(histogram.naming),
                 fmt::format("positions=[{}]", Joined(histogram.positions, ", ", LineAndColumn))});
  }

  std::string operator()(const OfHistogram& of) const {
    return Line("Aggregate", {std::string(of.statistic->name), Named(of.naming)});
  }
  std::string operator()(const InfoEnrich& info) const {
    return fmt::format("PromqlInfoEnrich[names=[{}], data=[{}]]", Matchers(info.names),
                       Matchers(info.data));
  }

  std::string Call(std::string_view name) const {
    return arguments.empty() ? std::string(name) : fmt::format("{}({})", name, arguments);
  }

  std::string arguments;
};

}  // namespace

std::string PrintNode(const Promql& op, const PlanPrinter& printer) {
  return std::visit(NodePrinter{printer.Exprs(op.arguments)}, op.node->payload);
}

std::string PrintLabels(const Labels& labels) {
  const auto print = [](Label label) { return PrintName(label.name) + '=' + Quoted(label.value); };
  return '{' + Joined(labels.pairs(), ", ", print) + '}';
}

}  // namespace qe::promql
