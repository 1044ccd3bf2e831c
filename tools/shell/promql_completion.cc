#include "tools/shell/promql_completion.h"

#include <set>

#include "re2/re2.h"

#include "engine/promql/binder.h"
#include "engine/session/status.h"
#include "engine/storage/series_storage.h"
#include "engine/types/metric_text.h"

namespace qe::tools {
namespace {

// The labels of the metric's series, or of all series if it is empty.
std::vector<Labels> LabelSetsOf(const SeriesStorage& series, const std::string& metric) {
  std::vector<promql::Matcher> matchers;
  if (!metric.empty())
    matchers.emplace_back(std::string(kMetricName), promql::MatchOp::kEqual, metric);
  return series.SelectLabels(matchers, {});
}

Completions CompleteOver(const SeriesStorage& series, const std::string& text) {
  // Each of these matches the end of the text. Its last group is what has been typed of the word.
  static const re2::RE2 in_value(
      R"re(([\w:]*)\s*\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*?(\w+)\s*(?:=|!=)\s*("[^"\\]*)$)re");
  static const re2::RE2 in_braces(R"re(([\w:]*)\s*\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*?(\w*)$)re");
  static const re2::RE2 in_grouping(
      R"((?i)\b(?:by|without|on|ignoring|group_left|group_right)\s*\([\w\s,]*?(\w*)$)");
  static const re2::RE2 in_name(R"(([\w:]*)$)");
  std::string metric;
  std::string label;
  std::string typed;
  std::set<std::string> words;
  const auto offer = [&](const std::string& word) {
    if (word.starts_with(typed)) words.insert(word);
  };
  if (re2::RE2::PartialMatch(text, in_value, &metric, &label, &typed)) {
    for (const Labels& labels : LabelSetsOf(series, metric)) {
      if (!labels.Get(label).empty()) offer(QuoteString(labels.Get(label)));
    }
  } else if (re2::RE2::PartialMatch(text, in_braces, &metric, &typed) ||
             re2::RE2::PartialMatch(text, in_grouping, &typed)) {
    for (const Labels& labels : LabelSetsOf(series, metric)) {
      for (const Label& one : labels.pairs()) {
        if (one.name != kMetricName && IsPlainLabelName(one.name)) offer(std::string(one.name));
      }
    }
  } else {
    re2::RE2::PartialMatch(text, in_name, &typed);
    for (const auto& [name, count] : series.schema()->series_by_metric) {
      if (name.empty() || !name.starts_with(typed)) continue;
      words.insert(IsPlainMetricName(name) ? name : '{' + QuoteString(name) + '}');
    }
    if (words.empty()) {
      for (const std::string& function : promql::FunctionNames()) offer(function + '(');
    }
  }
  return {text.size() - typed.size(), {words.begin(), words.end()}};
}

}  // namespace

Completions CompletePromql(Session& session, std::string_view before_cursor) {
  const WatchedWork watched = session.Watch();
  const absl::StatusOr<SeriesStoragePtr> series = session.Series();
  if (!series.ok()) return {};
  return Guarded(nullptr, [&] { return CompleteOver(**series, std::string(before_cursor)); })
      .value_or(Completions());
}

}  // namespace qe::tools
