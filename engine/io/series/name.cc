#include "engine/io/series/name.h"

#include <algorithm>

#include "engine/io/series/samples.h"
#include "engine/types/metric_text.h"

namespace qe {
namespace {

constexpr std::string_view kQuoteNames = R"(other names need quotes: {"a.b", "c.d"="e"})";

// Two braces start a native histogram.
bool StartsLabels(std::string_view text) {
  return text.starts_with('{') && !text.starts_with("{{");
}

std::string_view TakeBareName(std::string_view& rest) {
  const std::string_view name(rest.begin(), std::ranges::find_if(rest, [](char c) {
                                return IsSpace(c) || c == '{' || c == '}' || c == '=' || c == ',';
                              }));
  rest.remove_prefix(name.size());
  return name;
}

bool Take(std::string_view& rest, char symbol) {
  SkipBlanks(rest);
  if (!rest.starts_with(symbol)) return false;
  rest.remove_prefix(1);
  SkipBlanks(rest);
  return true;
}

bool StartsString(std::string_view text, Quoting quoting) {
  return text.starts_with('"') ||
         (quoting == Quoting::kGo && (text.starts_with('\'') || text.starts_with('`')));
}

Unquoted UnquoteExposition(std::string_view text) {
  std::string plain;
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '"') return {std::move(plain), at + 1};
    const std::string_view pair = text.substr(at, 2);
    if (pair == R"(\\)" || pair == R"(\")" || pair == R"(\n)") ++at;
    plain += pair == R"(\n)" ? '\n' : text[at];
  }
  return {"", 0, "unterminated quoted string"};
}

std::string TakeString(std::string_view& rest, Quoting quoting) {
  if (!StartsString(rest, quoting)) FailExpecting("a label value in quotes", FirstWord(rest));
  Unquoted string = quoting == Quoting::kGo ? Unquote(rest) : UnquoteExposition(rest);
  if (!string.problem.empty())
    throw SeriesFault{rest.substr(string.length, 1), std::string(string.problem)};
  rest.remove_prefix(string.length);
  return std::move(string.text);
}

void TakeLabel(std::string_view& rest, Quoting quoting, LabelCollector& labels) {
  const char* begin = rest.data();
  const bool is_quoted = StartsString(rest, quoting);
  std::string name = is_quoted ? TakeString(rest, quoting) : std::string(TakeBareName(rest));
  const std::string_view spelled(begin, PlaceOf(rest));
  if (spelled.empty()) FailExpecting("a label name or '}'", rest.substr(0, 1));
  if (!is_quoted && !IsPlainLabelName(name))
    FailExpecting("a label name", spelled, std::string(kQuoteNames));
  if (Take(rest, '=')) {
    std::string value = TakeString(rest, quoting);
    labels.Add(std::move(name), std::move(value), {begin, PlaceOf(rest)});
  } else if (is_quoted) {
    labels.Add(std::string(kMetricName), std::move(name), spelled);
  } else {
    FailExpecting("'='", rest.substr(0, 1));
  }
}

}  // namespace

Labels TakeSeriesName(std::string_view& rest, Quoting quoting) {
  LabelCollector labels;
  if (!StartsLabels(rest)) {
    const std::string_view name = TakeBareName(rest);
    if (name.empty()) FailExpecting("a metric name", FirstWord(rest));
    if (!IsPlainMetricName(name)) FailExpecting("a metric name", name, std::string(kQuoteNames));
    labels.Add(std::string(kMetricName), std::string(name), name);
    if (!StartsLabels(Trim(rest))) return std::move(labels).Finish();
  }
  Take(rest, '{');
  while (!rest.starts_with('}')) {
    TakeLabel(rest, quoting, labels);
    if (!Take(rest, ',') && !rest.starts_with('}')) FailExpecting("',' or '}'", FirstWord(rest));
  }
  rest.remove_prefix(1);
  return std::move(labels).Finish();
}

std::string_view SeriesNameAtStart(std::string_view line) {
  std::string_view rest = line;
  const std::string_view metric = TakeBareName(rest);
  SkipBlanks(rest);
  if (!StartsLabels(rest)) return metric;
  bool is_quoted = false;
  for (size_t at = line.size() - rest.size(); at < line.size(); ++at) {
    if (line[at] == '}' && !is_quoted) return line.substr(0, at + 1);
    if (line[at] == '"') is_quoted = !is_quoted;
    if (line[at] == '\\') ++at;
  }
  return line;
}

void LabelCollector::Add(std::string name, std::string value, std::string_view at) {
  if (name.empty()) throw SeriesFault{at, "a label's name cannot be empty"};
  if (!FitsInLabel(name) || !FitsInLabel(value))
    throw SeriesFault{at, "a label must be UTF-8 text without NUL characters"};
  entries_.push_back({std::move(name), std::move(value), at});
}

Labels LabelCollector::Finish() && {
  std::ranges::stable_sort(entries_, {}, &Entry::name);
  std::vector<Label> labels;
  labels.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    if (!labels.empty() && labels.back().name == entry.name)
      throw SeriesFault{entry.at, fmt::format("label {} is repeated", QuoteBriefly(entry.name))};
    labels.push_back({entry.name, entry.value});
  }
  return Labels(std::move(labels));
}

}  // namespace qe
