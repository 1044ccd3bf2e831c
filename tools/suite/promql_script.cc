#include "tools/suite/promql_script.h"

#include <algorithm>

#include "re2/re2.h"

#include "engine/io/files/file.h"
#include "engine/io/series/name.h"
#include "engine/io/series/points.h"
#include "engine/types/metric_text.h"

namespace qe::suite {
namespace {

using Type = PromqlResult::Type;
using Kind = MessagePattern::Kind;

bool IsBlankOrComment(std::string_view line) { return line.empty() || line.starts_with('#'); }

bool TakeIf(std::string_view& rest, std::string_view word) {
  if (FirstWord(rest) != word) return false;
  TakeWord(rest);
  return true;
}

void CheckEnded(std::string_view rest) {
  if (!rest.empty()) FailExpecting("the end of the line", FirstWord(rest));
}

int64_t TakeTimeAfter(std::string_view& rest, std::string_view keyword) {
  if (!TakeIf(rest, keyword)) FailExpecting(Quote(keyword, '\''), FirstWord(rest));
  const std::string_view word = TakeWord(rest);
  const std::optional<int64_t> time = ParseDurationOrSeconds(word);
  if (!time || (keyword == "step" && *time <= 0)) FailExpecting("a duration such as 5m", word);
  return *time;
}

EvalTimes TakeRange(std::string_view& rest) {
  return {TakeTimeAfter(rest, "from"), TakeTimeAfter(rest, "to"), TakeTimeAfter(rest, "step")};
}

MessagePattern PatternOf(Kind kind, std::string_view text) {
  text = Trim(text);
  if (kind == Kind::kRegex) {
    if (const RE2 regex(std::string(text), RE2::Quiet); !regex.ok())
      throw SeriesFault{text, "malformed regular expression: " + regex.error()};
  }
  return {kind, std::string(text)};
}

MessagePattern ReadPattern(std::string_view rest) {
  SkipBlanks(rest);
  if (rest.starts_with("msg:")) return PatternOf(Kind::kWhole, rest.substr(4));
  if (rest.starts_with("regex:")) return PatternOf(Kind::kRegex, rest.substr(6));
  if (!rest.empty()) FailExpecting("'msg:' or 'regex:'", FirstWord(rest));
  return {};
}

class EvalReader {
 public:
  Eval Read(std::string_view lines) && {
    ReadHeading(TakeLine(lines));
    while (!lines.empty()) ReadExpectation(TakeLine(lines));
    return std::move(eval_);
  }

 private:
  void ReadHeading(std::string_view rest) {
    const std::string_view command = TakeWord(rest);
    if (command == "eval_fail") {
      eval_.failure.emplace();
    } else if (command == "eval_warn") {
      eval_.warnings.patterns.emplace_back();
    } else if (command == "eval_info") {
      eval_.infos.patterns.emplace_back();
    } else if (command == "eval_ordered") {
      eval_.is_ordered = true;
    } else if (command != "eval") {
      FailExpecting("'load', 'clear' or 'eval'", command);
    }
    if (TakeIf(rest, "range")) {
      eval_.times = TakeRange(rest);
      eval_.result.type = Type::kMatrix;
    } else if (!TakeIf(rest, "instant")) {
      FailExpecting("'instant' or 'range'", FirstWord(rest));
    } else if (FirstWord(rest) == "at") {
      eval_.times.start = eval_.times.end = TakeTimeAfter(rest, "at");
    }
    if (rest.empty()) FailExpecting("a query", rest);
    eval_.query = Trim(rest);
    positions_ = eval_.times;
  }

  void ReadExpectation(std::string_view rest) {
    if (TakeIf(rest, "expect")) {
      ReadExpect(rest);
    } else if (TakeIf(rest, "expected_fail_message")) {
      eval_.failure = PatternOf(Kind::kWhole, rest);
    } else if (TakeIf(rest, "expected_fail_regexp")) {
      eval_.failure = PatternOf(Kind::kRegex, rest);
    } else if (const std::optional<double> number = ParseSampleValue(rest)) {
      eval_.result.type = Type::kScalar;
      eval_.result.series.push_back({{}, {positions_.start}, {*number}});
    } else {
      ReadSeriesLine(rest);
    }
  }

  void ReadExpect(std::string_view rest) {
    const std::string_view what = TakeWord(rest);
    if (what == "fail") {
      eval_.failure = ReadPattern(rest);
    } else if (what == "warn" || what == "info") {
      (what == "warn" ? eval_.warnings : eval_.infos).patterns.push_back(ReadPattern(rest));
    } else if (what == "no_warn" || what == "no_info") {
      (what == "no_warn" ? eval_.warnings : eval_.infos).forbidden = true;
      CheckEnded(rest);
    } else if (what == "ordered") {
      eval_.is_ordered = true;
      CheckEnded(rest);
    } else if (what == "string") {
      ReadString(Trim(rest));
    } else if (what == "range" && !eval_.times.step && TakeIf(rest, "vector")) {
      positions_ = TakeRange(rest);
      CheckEnded(rest);
      eval_.times.start = eval_.times.end = positions_.end;
      eval_.result.type = Type::kMatrix;
    } else {
      FailExpecting("fail, warn, info, no_warn, no_info, ordered, string or range vector", what);
    }
  }

  void ReadString(std::string_view literal) {
    if (!literal.starts_with('"') && !literal.starts_with('`'))
      FailExpecting("a string in quotes", literal);
    Unquoted string = Unquote(literal);
    if (!string.problem.empty()) throw SeriesFault{literal, std::string(string.problem)};
    CheckEnded(literal.substr(string.length));
    eval_.result.type = Type::kString;
    eval_.result.text = std::move(string.text);
  }

  void ReadSeriesLine(std::string_view rest) {
    TimeSeries series{TakeSeriesName(rest, Quoting::kGo)};
    const ReadSeries points = expander_.Expand(rest, positions_.start, positions_.step.value_or(1));
    for (const ReadSample& sample : points.samples) {
      if (sample.time > positions_.end)
        throw SeriesFault{{sample.place, 1}, "there are more points than the query has steps"};
      series.Append(sample.time, sample.value);
    }
    // As in a load block, the later of two lines for a series wins.
    std::erase_if(eval_.result.series,
                  [&](const TimeSeries& other) { return other.labels == series.labels; });
    eval_.result.series.push_back(std::move(series));
  }

  Eval eval_;
  EvalTimes positions_;  // Of the expected points.
  PointExpander expander_;
};

Command ReadCommand(const std::string& file, std::string_view lines, size_t line) {
  const std::string_view word = FirstWord(lines);
  if (word == "clear" || word == "load" || word == "load_with_nhcb")
    return {line, Source(file, std::make_shared<const std::string>(lines), line, 0, lines.size())};
  try {
    return {line, EvalReader().Read(lines)};
  } catch (const SeriesFault& fault) {
    return {line, fault.In(file, lines, line)};
  }
}

}  // namespace

std::vector<Command> ReadPromqlScript(const std::string& file, std::string_view text) {
  const std::vector<std::string_view> lines = SplitLines(WithoutByteOrderMark(text));
  std::vector<Command> commands;
  for (size_t first = 0, last = 0; first < lines.size(); first = ++last) {
    if (IsBlankOrComment(Trim(lines[first]))) continue;
    while (Trim(lines[first]) != "clear" && last + 1 < lines.size() &&
           !IsBlankOrComment(Trim(lines[last + 1]))) {
      ++last;
    }
    const std::string_view command(PlaceOf(lines[first]),
                                   PlaceOf(lines[last]) + lines[last].size());
    commands.push_back(ReadCommand(file, command, first + 1));
  }
  return commands;
}

}  // namespace qe::suite
