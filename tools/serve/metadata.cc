#include "tools/serve/metadata.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/io/result.h"
#include "engine/types/metric_text.h"
#include "tools/serve/query.h"

namespace qe::tools::serve {
namespace {

using Matchers = std::vector<promql::Matcher>;

Matchers MatchersOf(const std::string& text) {
  const promql::ast::ExprPtr expression = ParseExpression("match[]", text).query;
  const auto* selector = expression->As<promql::ast::Selector>();
  if (selector == nullptr || selector->range != nullptr || selector->modifiers.offset != nullptr ||
      selector->modifiers.at) {
    throw Refusal::BadParameter("match[]", QuoteString(text) + " is no plain selector");
  }
  Matchers matchers = selector->matchers;
  if (!selector->name.empty())
    matchers.emplace_back(std::string(kMetricName), promql::MatchOp::kEqual, selector->name);
  if (AllAccept(matchers, Labels()))
    throw Refusal::BadParameter("match[]", "match[] must contain at least one non-empty matcher");
  return matchers;
}

TimeSpan SpanOf(const RequestParameters& parameters) {
  const TimeSpan span{parameters.Time("start").value_or(INT64_MIN),
                      parameters.Time("end").value_or(INT64_MAX)};
  if (span.last < span.first)
    throw Refusal::BadParameter("end", "end timestamp must not be before start time");
  return span;
}

// The series of all the selectors, in order.
std::vector<Labels> MatchingSeries(const RequestParameters& parameters,
                                   const SeriesStorage& storage) {
  const TimeSpan span = SpanOf(parameters);
  std::vector<Labels> all;
  for (const std::string& selector : parameters.All("match[]")) {
    Checkpoint();
    std::vector<Labels> both;
    std::ranges::set_union(all, storage.SelectLabels(MatchersOf(selector), span),
                           std::back_inserter(both));
    all = std::move(both);
  }
  return all;
}

// The values of the label `name`, or the names of all labels if it is empty.
std::set<std::string, std::less<>> LabelTexts(std::string_view name,
                                              const RequestParameters& parameters,
                                              const OpenedSeries& series) {
  std::set<std::string, std::less<>> texts;
  Charge held;
  const auto add = [&](Label label) {
    const std::string_view text = name.empty() ? label.name : label.value;
    if ((!name.empty() && label.name != name) || texts.contains(text)) return;
    held.Add(2 * sizeof(std::string) + text.size());
    texts.emplace(text);
  };
  const auto add_all = [&](const std::vector<Labels>& all) {
    for (const Labels& labels : all) std::ranges::for_each(labels.pairs(), add);
  };
  if (!parameters.All("match[]").empty()) {
    add_all(MatchingSeries(parameters, *series.set));
    return texts;
  }
  const TimeSpan span = SpanOf(parameters);
  add_all(series.in_memory->SelectLabels({}, span));
  for (const SeriesStoragePtr& folder : series.on_demand)
    dynamic_cast<const tsdb::Folder&>(*folder).ForEachLabel(name, span, add);
  return texts;
}

template <typename Items, typename Format>
Reply ListOf(const Items& items, size_t limit, Format format) {
  std::string list = "[";
  Charge held;
  size_t count = 0;
  for (const auto& item : items) {
    if (count == limit) break;
    Checkpoint();
    (list += count++ == 0 ? "" : ",") += format(item);
    held.Resize(list.capacity());
  }
  return SuccessWith(list += ']', count < items.size());
}

// A client may spell the name a.b in a path as U__a_2e_b: after the prefix, an underscore is
// doubled, and any character may be given by its hexadecimal code between two underscores.
std::optional<std::string> UnescapedName(std::string_view name) {
  if (!name.starts_with("U__")) return std::nullopt;
  std::string literal = "\"";
  for (name.remove_prefix(3); !name.empty(); name.remove_prefix(1)) {
    if (!IsNamePart(name[0])) return std::nullopt;
    if (name[0] != '_') {
      literal += name[0];
      continue;
    }
    uint32_t code = '_';
    name.remove_prefix(std::from_chars(name.begin() + 1, name.end(), code, 16).ptr - name.begin());
    if (!name.starts_with('_')) return std::nullopt;
    literal += fmt::format("\\U{:08x}", code);
  }
  const Unquoted unquoted = Unquote(literal + '"');
  return unquoted.problem.empty() ? std::optional(unquoted.text) : std::nullopt;
}

}  // namespace

Reply ListSeries(const RequestParameters& parameters, const OpenedSeries& series) {
  if (parameters.All("match[]").empty()) throw Refusal::BadData("no match[] parameter provided");
  const auto member = [](Label label) {
    return JsonString(label.name) + ':' + JsonString(label.value);
  };
  return ListOf(
      MatchingSeries(parameters, *series.set), parameters.Limit(),
      [&](const Labels& labels) { return '{' + Joined(labels.pairs(), ",", member) + '}'; });
}

Reply ListLabelNames(const RequestParameters& parameters, const OpenedSeries& series) {
  return ListOf(LabelTexts("", parameters, series), parameters.Limit(), JsonString);
}

Reply ListLabelValues(std::string_view name, const RequestParameters& parameters,
                      const OpenedSeries& series) {
  const std::string label = UnescapedName(name).value_or(std::string(name));
  if (label.empty() || !FitsInLabel(label))
    throw Refusal::BadData("invalid label name: " + QuoteString(label));
  return ListOf(LabelTexts(label, parameters, series), parameters.Limit(), JsonString);
}

}  // namespace qe::tools::serve
