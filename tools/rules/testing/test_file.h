// The files that `promtool test rules` reads. Times and durations count milliseconds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/note.h"
#include "tools/rules/rule_file.h"
#include "tools/rules/yaml/tree.h"

namespace qe::alerting {

// Results are compared, shown and updated as the YAML that a test would expect. These two give an
// item of `exp_alerts` and of `exp_samples` its one spelling.
YamlTree AlertItem(TextMap labels, const TextMap& annotations);
YamlTree SampleItem(const Labels& labels, double value);

struct AlertCheck {
  YamlNode node;
  int64_t eval_time = 0;  // Since the test's start.
  std::string alert_name;
  std::vector<YamlTree> expected;
};

struct ExpressionCheck {
  YamlNode node;
  int64_t eval_time = 0;
  Expression expression;
  std::vector<TimeSeries> expected;  // Each has one value, and no time.
};

struct RuleTest {
  std::string name;
  int64_t start = 0;
  SeriesStoragePtr input;
  Labels external_labels;
  std::string external_url;
  std::vector<AlertCheck> alert_checks;
  std::vector<ExpressionCheck> expression_checks;
};

struct TestFile {
  std::vector<RuleGroup> groups;  // In the order of their evaluation.
  int64_t evaluation_interval = 0;
  bool compares_fuzzily = false;
  bool lacks_rule_files = false;  // One of its patterns matches no file.
  std::vector<RuleTest> tests;
};

// Also reads the rule files that it names. Throws an Error at the first fault.
TestFile ReadTestFile(const YamlFile& file, const promql::Features& features,
                      const NoteHandler& on_note);

}  // namespace qe::alerting
