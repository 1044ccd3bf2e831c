#include "tools/suite/promql_comparison.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "re2/re2.h"

#include "engine/base/text.h"
#include "engine/types/metric_text.h"

namespace qe::suite {
namespace {

using Type = PromqlResult::Type;
using Kind = MessagePattern::Kind;

bool AreClose(double a, double b) {
  constexpr double kTolerance = 1e-6;
  if (a == b || (std::isnan(a) && std::isnan(b))) return true;
  const double sum = std::abs(a) + std::abs(b);
  if (a == 0 || b == 0 || sum < DBL_MIN) return std::abs(a - b) < kTolerance * DBL_MIN;
  return std::abs(a - b) / std::min(sum, DBL_MAX) < kTolerance;
}

// The hint counts only if the case gives one other than `unknown`, which is also the default.
bool AreCloseSamples(double expected, double found) {
  if (!IsHistogram(expected) || !IsHistogram(found))
    return IsHistogram(expected) == IsHistogram(found) && AreClose(expected, found);
  const NativeHistogram& a = HistogramIn(expected);
  const NativeHistogram& b = HistogramIn(found);
  const auto agree = [](NativeHistogram::Bucket x, NativeHistogram::Bucket y) {
    return x.index == y.index && AreClose(x.count, y.count);
  };
  return a.schema == b.schema && (a.hint == ResetHint::kUnknown || a.hint == b.hint) &&
         AreClose(a.count, b.count) && AreClose(a.sum, b.sum) &&
         a.zero_threshold == b.zero_threshold && AreClose(a.zero_count, b.zero_count) &&
         std::ranges::equal(a.positive, b.positive, agree) &&
         std::ranges::equal(a.negative, b.negative, agree) && a.custom_bounds == b.custom_bounds;
}

std::string Shown(const PromqlResult& result) {
  if (result.type == Type::kString) return "the string " + QuoteString(result.text);
  std::string text = result.type == Type::kScalar   ? "a scalar"
                     : result.type == Type::kVector ? "a vector"
                                                    : "a matrix";
  for (const TimeSeries& series : result.series) {
    text += "\n  " + FormatSeriesName(series.labels);
    for (size_t i = 0; i < series.values.size(); ++i) {
      text += ' ' + FormatPoint(series.values[i]);
      if (result.type == Type::kMatrix) text += '@' + FormatSeconds(series.times[i]);
    }
  }
  return text;
}

bool Matches(const MessagePattern& pattern, std::string_view message) {
  switch (pattern.kind) {
    case Kind::kWhole: return message == pattern.text;
    case Kind::kRegex: return RE2::PartialMatch(std::string(message), pattern.text);
    case Kind::kAny: break;
  }
  return true;
}

std::string Shown(const MessagePattern& pattern) {
  if (pattern.kind == Kind::kAny) return "any message";
  return (pattern.kind == Kind::kWhole ? "msg: " : "regex: ") + Printable(pattern.text);
}

std::optional<std::string> CompareLevel(std::string_view level, const ExpectedAnnotations& expected,
                                        const std::vector<std::string>& found) {
  const auto is_met = [&](const MessagePattern& pattern) {
    return std::ranges::any_of(found, [&](const auto& text) { return Matches(pattern, text); });
  };
  const auto is_allowed = [&](const std::string& text) {
    const auto matches = [&](const MessagePattern& pattern) { return Matches(pattern, text); };
    return !expected.forbidden &&
           (expected.patterns.empty() || std::ranges::any_of(expected.patterns, matches));
  };
  if (std::ranges::all_of(expected.patterns, is_met) && std::ranges::all_of(found, is_allowed))
    return std::nullopt;
  std::string text = fmt::format("wrong {}\nexpected:", level);
  for (const MessagePattern& pattern : expected.patterns) text += "\n  " + Shown(pattern);
  text += expected.patterns.empty() ? " none\nfound:" : "\nfound:";
  for (const std::string& message : found) text += "\n  " + Printable(message);
  return found.empty() ? text + " none" : text;
}

}  // namespace

std::optional<std::string> CompareValues(const Eval& eval, const PromqlResult& found) {
  PromqlResult expected = eval.result;
  std::vector<TimeSeries> series = found.series;
  // A matrix must come sorted.
  if (!eval.is_ordered) std::ranges::sort(expected.series, {}, &TimeSeries::labels);
  if (!eval.is_ordered && found.type == Type::kVector)
    std::ranges::sort(series, {}, &TimeSeries::labels);
  const auto agree = [&](const TimeSeries& a, const TimeSeries& b) {
    return a.labels == b.labels && std::ranges::equal(a.values, b.values, AreCloseSamples) &&
           (found.type != Type::kMatrix || a.times == b.times);
  };
  // No lines at all stand for an empty matrix too.
  if (expected.type == Type::kVector && expected.series.empty() && found.type == Type::kMatrix)
    expected.type = Type::kMatrix;
  if (expected.type == found.type &&
      (found.type == Type::kString ? expected.text == found.text
                                   : std::ranges::equal(expected.series, series, agree))) {
    return std::nullopt;
  }
  return fmt::format("wrong result\nexpected {}\nfound {}", Shown(expected), Shown(found));
}

std::optional<std::string> CompareAnnotations(const Eval& eval, const PromqlResult& found) {
  if (auto difference = CompareLevel("warnings", eval.warnings, found.warnings)) return difference;
  return CompareLevel("infos", eval.infos, found.infos);
}

std::optional<std::string> CompareFailure(const MessagePattern& expected,
                                          std::string_view message) {
  if (Matches(expected, message)) return std::nullopt;
  return fmt::format("wrong error\nexpected:\n  {}\nfound:\n  {}", Shown(expected),
                     Printable(message));
}

}  // namespace qe::suite
