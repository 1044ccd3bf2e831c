#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "engine/plan/promql/node_text.h"
#include "engine/plan/text/call_reader.h"
#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

template <typename Parse>
auto ReadParsed(Cursor& line, std::string_view what, Parse parse) {
  Cursor start = line;
  const auto value = parse(line.ReadUpToSeparator());
  if (!value) start.FailExpecting(what);
  return *value;
}

int64_t ReadDuration(Cursor& line) { return ReadParsed(line, "a duration", ParseDuration); }

std::string Checked(std::string text, Span span) {
  if (!FitsInLabel(text)) Fail(ErrorCategory::kParse, span, "a label is UTF-8, without a NUL");
  return text;
}

std::string ReadLabelName(Cursor& line) {
  const uint32_t begin = line.Position();
  std::string name = line.ReadName();
  if (name.empty()) Fail(ErrorCategory::kParse, line.Since(begin), "a label needs a name");
  return Checked(std::move(name), line.Since(begin));
}

class NodeReader {
 public:
  NodeReader(Cursor& line, ExprReader& exprs) : line_(line), exprs_(exprs) {}

  Promql Read(const SeriesSchemaPtr& series) && {
    Node node = ReadFields(series);
    return MakePayload(std::move(node), std::move(arguments_));
  }

 private:
  Node ReadFields(const SeriesSchemaPtr& series) {
    if (line_.Accept("Scan[")) return {SeriesScan{series, ReadMatchers()}};
    Node node = ReadUpToBracket();
    line_.Expect("]");
    return node;
  }

  Node ReadUpToBracket() {
    if (line_.Accept("Request[")) return {ReadRequest()};
    if (line_.Accept("TimeRange[")) return {ReadRange()};
    if (line_.Accept("TimeShift[")) return {ReadShift()};
    if (line_.Accept("PromqlSubquery["))
      return {PromqlSubquery{ReadDuration(Field("range=")), ReadDuration(Field("step="))}};
    if (line_.Accept("Aggregate[")) return ReadAggregate();
    if (line_.Accept("Limit[")) {
      arguments_.push_back(exprs_.Read());
      return {GroupLimit{ReadGrouping(), ReadOptionalPosition()}};
    }
    if (line_.Accept("PromqlSeriesSample[")) {
      const bool by_ratio = line_.Accept("limit_ratio");
      if (!by_ratio) line_.Expect("limitk");
      ReadArguments();
      return {SeriesSample{by_ratio, ReadGrouping(), ReadOptionalPosition()}};
    }
    if (line_.Accept("BinaryOp[")) {
      const std::optional<size_t> set = line_.AcceptOneOf(kSetOpNames);
      if (set) return {VectorSetOp{static_cast<VectorSetOp::Kind>(*set), ReadMatching()}};
      return {ReadBinaryOp()};
    }
    if (line_.Accept("PromqlVectorFromScalar[")) {
      arguments_.push_back(exprs_.Read());
      return {VectorFromScalar{}};
    }
    if (!line_.Accept("PromqlInfoEnrich[")) line_.FailExpecting("an operator of PromQL");
    Field("names=[");
    InfoEnrich info{ReadMatchers()};
    Field("data=[");
    info.data = ReadMatchers();
    return {std::move(info)};
  }

  Request ReadRequest() {
    Request request;
    if (HasField("time=")) {
      const int64_t time = ReadInstant(line_);
      request.times = {time, time, 0};
    } else if (HasField("start=")) {
      request.times = {ReadInstant(line_), ReadInstant(Field("end=")),
                       ReadDuration(Field("step="))};
    }
    request.is_fixed = HasField("fixed");
    if (HasField("sort=")) request.first_sort = ReadPosition();
    if (HasField("value=")) arguments_.push_back(exprs_.Read());
    return request;
  }

  TimeRange ReadRange() {
    const auto kind = static_cast<TimeRange::Kind>(line_.ExpectOneOf(kTimeRangeNames));
    line_.Expect(",");
    TimeRange range{kind, ReadDuration(line_)};
    if (const bool is_anchored = HasField(kExtensionNames[0]);
        is_anchored || HasField(kExtensionNames[1])) {
      range.extension = is_anchored ? Extension::kAnchored : Extension::kSmoothed;
      range.lookback = ReadDuration(line_);
    }
    range.position = ReadOptionalPosition();
    return range;
  }

  TimeShift ReadShift() {
    TimeShift shift;
    if (HasField("at=")) shift.at = ReadInstant(line_);
    if (!HasField("offset=")) return shift;
    const int64_t sign = line_.Accept("-") ? -1 : 1;
    shift.offset = sign * ReadDuration(line_);
    return shift;
  }

  Node ReadAggregate() {
    const uint32_t begin = line_.Position();
    const std::string_view name = line_.ReadWord();
    const Span span = line_.Since(begin);
    ReadArguments();
    if (const RangeFunction* function = FindRangeFunction(name)) {
      Field("per-series");
      return {RangeAggregate{function, ReadNaming(), ReadOptionalPosition(),
                             HasField("checks-resets")}};
    }
    if (const Aggregation* aggregation = FindAggregation(name)) {
      return {GroupAggregate{aggregation, ReadGrouping(), ReadOptionalPosition(),
                             HasField("checks-resets")}};
    }
    if (const HistogramStatistic* statistic = FindHistogramStatistic(name))
      return {OfHistogram{statistic, ReadNaming()}};
    if (name == "count_values")
      return {CountValues{ReadLabelName(Field("label=")), ReadGrouping()}};
    if (name == "absent") return {Absent{ReadLabels(Field("labels="))}};
    if (name != "histogram_quantile" && name != "histogram_fraction")
      Fail(ErrorCategory::kBind, span, "no aggregate has this name");
    Histogram histogram{name == "histogram_fraction"};
    if (!histogram.is_fraction && HasField("label="))
      histogram.quantile_label = ReadLabelName(line_);
    histogram.naming = ReadNaming();
    Field("positions=[").ReadList("]", [&] { histogram.positions.push_back(ReadPosition()); });
    return {std::move(histogram)};
  }

  BinaryOp ReadBinaryOp() {
    static constexpr auto kSymbols = std::to_array<std::string_view>(
        {"</", ">/", "<>", "<=", ">=", "=", "<", ">", "+", "-", "*", "/", "%", "^", "atan2"});
    const std::string_view symbol = kSymbols[line_.ExpectOneOf(kSymbols)];
    BinaryOp op{FindFunction(symbol, std::array{kDouble, kDouble}, ExprSemantics::kPromql)};
    if (const std::optional<CompareOp> compare = CompareOpOf(symbol)) {
      op.op = *compare;
      op.return_bool = HasField("bool");
    } else if (symbol == "</" || symbol == ">/") {
      op.op = symbol == "</" ? Trimming::kKeepBelow : Trimming::kKeepAbove;
    }
    op.matching = ReadMatching();
    if (const bool left = HasField("group_left=["); left || HasField("group_right=[")) {
      op.cardinality = left ? Cardinality::kManyToOne : Cardinality::kOneToMany;
      op.included = ReadNames();
    }
    if (HasField("fill_left=")) op.fill_many = Value::Double(ReadSampleValue(line_));
    if (HasField("fill_right=")) op.fill_one = Value::Double(ReadSampleValue(line_));
    op.naming = ReadNaming();
    op.position = ReadOptionalPosition();
    return op;
  }

  void ReadArguments() {
    if (line_.Accept("(")) arguments_ = exprs_.ReadList(")");
  }

  // These two read up to and including a bracket.
  std::vector<Matcher> ReadMatchers() {
    std::vector<Matcher> matchers;
    line_.ReadList("]", [&] {
      const uint32_t begin = line_.Position();
      std::string label = ReadLabelName(line_);
      const auto op = static_cast<MatchOp>(line_.ExpectOneOf(kMatchSymbols));
      std::string text = line_.ReadQuoted('\'');
      matchers.emplace_back(std::move(label), op, std::move(text), line_.Since(begin));
    });
    return matchers;
  }

  std::vector<std::string> ReadNames() {
    std::vector<std::string> names;
    line_.ReadList("]", [&] { names.push_back(ReadLabelName(line_)); });
    return names;
  }

  LabelGrouping ReadGrouping() {
    const bool excludes = HasField("without=[");
    if (!excludes) Field("by=[");
    return {excludes, ReadNames()};
  }

  LabelGrouping ReadMatching() {
    if (HasField("on=[")) return {false, ReadNames()};
    return {true, HasField("ignoring=[") ? ReadNames() : std::vector<std::string>()};
  }

  Naming ReadNaming() {
    return HasField("name=") ? static_cast<Naming>(line_.ExpectOneOf(kNamingNames)) : Naming::kKeep;
  }

  Position ReadPosition() {
    const auto line = static_cast<uint32_t>(line_.ReadCount());
    line_.Expect(":");
    return {line, static_cast<uint32_t>(line_.ReadCount())};
  }

  Position ReadOptionalPosition() { return HasField("position=") ? ReadPosition() : Position{}; }

  // Both take the comma before it too.
  bool HasField(std::string_view key) {
    Cursor ahead = line_;
    ahead.Accept(",");
    if (!ahead.Accept(key)) return false;
    line_ = ahead;
    return true;
  }

  Cursor& Field(std::string_view key) {
    line_.Accept(",");
    line_.Expect(key);
    return line_;
  }

  Cursor& line_;
  ExprReader& exprs_;
  std::vector<ScalarExpr> arguments_;
};

Project ReadProject(Cursor& line, ExprReader& exprs) {
  Project project;
  for (const Column& column : SampleColumns()) {
    if (!project.items.empty()) line.Expect(",");
    if (!line.Sees("col(")) line.Expect(column.name() + '=');
    project.items.push_back({column, exprs.Read()});
  }
  line.Expect("]");
  return project;
}

}  // namespace

Operator::Payload ReadNode(Cursor& line, ExprReader& exprs, const SeriesSchemaPtr& series) {
  if (line.Accept("Project[")) return ReadProject(line, exprs);
  if (line.Accept("Filter[")) return Filter{{exprs.ReadList("]")}};
  if (line.Accept("Sort[")) return Sort{ReadSortKeys(line, exprs)};
  return NodeReader(line, exprs).Read(series);
}

Labels ReadLabels(Cursor& line) {
  Labels labels;
  line.Expect("{");
  line.ReadList("}", [&] {
    const uint32_t begin = line.Position();
    const std::string name = ReadLabelName(line);
    line.Expect("=");
    std::string value = line.ReadQuoted('\'');
    if (!labels.Get(name).empty())
      Fail(ErrorCategory::kParse, line.Since(begin), "the set has this label twice");
    labels = labels.With(name, Checked(std::move(value), line.Since(begin)));
  });
  return labels;
}

int64_t ReadInstant(Cursor& line) { return ReadParsed(line, "a time", ParseInstant); }

double ReadSampleValue(Cursor& line) {
  const double value = ReadParsed(line, "a number", ParseDouble);
  return std::isnan(value) ? NAN : value;
}

}  // namespace qe::promql
