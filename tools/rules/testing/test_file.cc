#include "tools/rules/testing/test_file.h"

#include <glob.h>

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_replace.h"

#include "engine/io/series/name.h"
#include "engine/io/series/points.h"
#include "engine/storage/series.h"
#include "engine/types/histogram_text.h"
#include "engine/types/metric_text.h"

namespace qe::alerting {
namespace {

constexpr int64_t kDefaultEvaluationInterval = 60'000;

// Calls `read` with a scalar's text, and places any SeriesFault in the file.
template <typename Read>
auto ReadSeriesText(const YamlNode& node, Read read) {
  const std::string_view text = node.AsText();
  try {
    return read(text);
  } catch (const SeriesFault& fault) {
    const auto offset =
        static_cast<uint32_t>(std::min<size_t>(fault.at.data() - text.data(), text.size()));
    const Span span{offset, offset + static_cast<uint32_t>(fault.at.size())};
    throw node.Placed({fault.category, fault.message, span, fault.hint});
  }
}

Labels ReadSeriesName(const YamlNode& node) {
  return ReadSeriesText(node, [](std::string_view text) {
    SkipBlanks(text);
    Labels labels = text.empty() ? Labels() : TakeSeriesName(text, Quoting::kGo);
    if (!Trim(text).empty()) FailExpecting("the end of the series' name", FirstWord(text));
    return labels;
  });
}

TimeSeries ReadPoints(const YamlNode& node, PointExpander& expander, int64_t start, int64_t step) {
  const ReadSeries read = ReadSeriesText(
      node, [&](std::string_view text) { return expander.Expand(text, start, step); });
  TimeSeries series;
  for (const ReadSample& sample : read.samples) series.Append(sample.time, sample.value);
  return series;
}

// As in a `load` block, a later entry for a series replaces an earlier one.
SeriesStoragePtr ReadInput(const YamlNode& list, int64_t start, int64_t step,
                           const NoteHandler& on_note) {
  PointExpander expander;
  std::map<Labels, TimeSeries> by_labels;
  for (const YamlNode& node : list.AsList()) {
    node.AllowKeys({"series", "values"});
    if (node["series"].AsText().empty()) throw node.ErrorOf("'series' is missing");
    const Labels labels = ReadSeriesName(node["series"]);
    if (by_labels.contains(labels))
      on_note(node.NoteOf("this replaces the earlier values of " + FormatSeriesName(labels)));
    by_labels[labels] = ReadPoints(node["values"], expander, start, step);
  }
  std::vector<TimeSeries> input;
  for (auto& [labels, series] : by_labels) input.emplace_back(std::move(series)).labels = labels;
  return std::make_shared<const SeriesSet>(std::move(input));
}

AlertCheck ReadAlertCheck(const YamlNode& node) {
  node.AllowKeys({"eval_time", "alertname", "exp_alerts"});
  AlertCheck check{node, node["eval_time"].AsDuration(), node["alertname"].AsText()};
  if (check.alert_name.empty()) throw node.ErrorOf("'alertname' is missing");
  for (const YamlNode& alert : node["exp_alerts"].AsList()) {
    alert.AllowKeys({"exp_labels", "exp_annotations"});
    check.expected.push_back(
        AlertItem(alert["exp_labels"].AsTextMap(), alert["exp_annotations"].AsTextMap()));
  }
  return check;
}

TimeSeries ReadExpectedSample(const YamlNode& node) {
  node.AllowKeys({"labels", "value", "histogram"});
  TimeSeries sample{.values = {node["value"].AsNumber()}};
  if (const YamlNode histogram = node["histogram"]; !histogram.AsText().empty()) {
    PointExpander expander;
    sample = ReadPoints(histogram, expander, 0, 1);
    if (sample.values.size() != 1 || !IsHistogram(sample.values[0]))
      throw histogram.ErrorOf("expected one histogram, such as {{count:1 sum:2 buckets:[1]}}");
  }
  sample.labels = ReadSeriesName(node["labels"]);
  return sample;
}

ExpressionCheck ReadExpressionCheck(const YamlNode& node, const promql::Features& features) {
  node.AllowKeys({"expr", "eval_time", "exp_samples"});
  ExpressionCheck check{node, node["eval_time"].AsDuration(), Expression(node["expr"], features)};
  for (const YamlNode& sample : node["exp_samples"].AsList())
    check.expected.push_back(ReadExpectedSample(sample));
  return check;
}

RuleTest ReadRuleTest(const YamlNode& node, int64_t evaluation_interval,
                      const promql::Features& features, const NoteHandler& on_note) {
  node.AllowKeys({"name", "interval", "start_timestamp", "input_series", "alert_rule_test",
                  "promql_expr_test", "external_labels", "external_url"});
  RuleTest test{node["name"].AsText()};
  if (const YamlNode start = node["start_timestamp"]; !start.is_null()) {
    const std::optional<int64_t> time = ParseInstant(start.AsText());
    if (!time) throw start.ErrorOf("expected Unix seconds or RFC 3339");
    test.start = *time;
  }
  const int64_t interval = node["interval"].AsDuration();
  test.input = ReadInput(node["input_series"], test.start,
                         interval > 0 ? interval : evaluation_interval, on_note);
  test.external_labels = LabelsIn(node["external_labels"]);
  test.external_url = node["external_url"].AsText();
  for (const YamlNode& check : node["alert_rule_test"].AsList())
    test.alert_checks.push_back(ReadAlertCheck(check));
  for (const YamlNode& check : node["promql_expr_test"].AsList())
    test.expression_checks.push_back(ReadExpressionCheck(check, features));
  return test;
}

// A pattern is relative to the test file. As in promtool, one that matches nothing is no error.
std::vector<std::string> RuleFilesOf(const YamlNode& patterns, const NoteHandler& on_missing) {
  namespace fs = std::filesystem;
  const fs::path folder =
      absl::StrReplaceAll(fs::path(patterns.file->name).parent_path().string(),
                          {{"*", "\\*"}, {"?", "\\?"}, {"[", "\\["}, {"\\", "\\\\"}});
  std::vector<std::string> paths;
  for (const YamlNode& pattern : patterns.AsList()) {
    glob_t matches{};
    if (glob((folder / pattern.AsText()).lexically_normal().c_str(), 0, nullptr, &matches) != 0)
      on_missing(pattern.NoteOf("no file matches " + QuoteBriefly(pattern.scalar)));
    for (const char* path : std::span(matches.gl_pathv, matches.gl_pathc)) {
      if (std::ranges::count(paths, path) == 0) paths.emplace_back(path);
    }
    globfree(&matches);
  }
  return paths;
}

// promtool ranks a group that is not listed with the first one that is.
void OrderGroups(std::vector<RuleGroup>& groups, const YamlNode& order) {
  std::map<std::string, size_t> ranks;
  for (const YamlNode& name : order.AsList()) {
    if (!ranks.emplace(name.AsText(), ranks.size()).second)
      throw name.ErrorOf("this group is already in the order");
  }
  std::ranges::stable_sort(groups, {}, [&](const RuleGroup& group) { return ranks[group.name]; });
}

}  // namespace

YamlTree AlertItem(TextMap labels, const TextMap& annotations) {
  labels.erase(std::string(kAlertName));
  YamlTree item;
  if (!labels.empty()) item.Add("exp_labels", YamlTree::Map(labels));
  if (!annotations.empty()) item.Add("exp_annotations", YamlTree::Map(annotations));
  return item;
}

YamlTree SampleItem(const Labels& labels, double value) {
  YamlTree item;
  item.Add("labels", YamlTree::Text(FormatSeriesName(labels)));
  if (IsHistogram(value)) {
    item.Add("histogram", YamlTree::Text(FormatHistogram(HistogramIn(value))));
  } else {
    item.Add("value", YamlTree::Number(value));
  }
  return item;
}

TestFile ReadTestFile(const YamlFile& file, const promql::Features& features,
                      const NoteHandler& on_note) {
  const YamlNode root = ParseYaml(file);
  if (const YamlEntry* groups = root.Find("groups")) {
    throw groups->key.ErrorOf("this is a file of rules, and not of tests",
                              "a test file names it under 'rule_files'");
  }
  root.AllowKeys(
      {"rule_files", "evaluation_interval", "group_eval_order", "fuzzy_compare", "tests"});
  TestFile read{{}, root["evaluation_interval"].AsDuration(), root["fuzzy_compare"].AsBool()};
  const auto on_missing = [&](const Note& note) {
    read.lacks_rule_files = true;
    on_note(note);
  };
  read.groups = ReadRuleFiles(RuleFilesOf(root["rule_files"], on_missing), features);
  if (read.evaluation_interval == 0) read.evaluation_interval = kDefaultEvaluationInterval;
  OrderGroups(read.groups, root["group_eval_order"]);
  for (const YamlNode& test : root["tests"].AsList())
    read.tests.push_back(ReadRuleTest(test, read.evaluation_interval, features, on_note));
  if (read.tests.empty()) on_note(root.NoteOf("this file has no tests"));
  return read;
}

}  // namespace qe::alerting
