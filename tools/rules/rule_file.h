// Prometheus's files of recording and alerting rules. Durations count milliseconds.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/rules/expression.h"
#include "tools/rules/template/syntax.h"
#include "tools/rules/yaml/document.h"

namespace qe::alerting {

inline constexpr std::string_view kAlertName = "alertname";
inline constexpr std::string_view kAlertsMetric = "ALERTS";
inline constexpr std::string_view kAlertsForStateMetric = "ALERTS_FOR_STATE";

// A label's or an annotation's value. Only an alert's is a template.
struct RuleText {
  YamlNode node;
  TemplateSyntax syntax;

  // `labels` and `value` are those of the expression's sample. An Error is placed in the file.
  std::string Expand(const Labels& labels, double value, const TemplateContext& context) const;
};

struct Rule {
  YamlNode node;
  bool is_alert = false;
  std::string name;  // Of the alert, or of the recorded metric.
  Expression expression;
  int64_t pending_for = 0;
  int64_t keep_firing_for = 0;
  std::map<std::string, RuleText> labels;  // With those of its group.
  std::map<std::string, RuleText> annotations;

  // As in "the alert InstanceDown".
  std::string Description() const;
};

struct RuleGroup {
  std::string name;
  int64_t interval = 0;  // 0 if the group gives none.
  int64_t query_offset = 0;
  size_t limit = 0;  // The most series or alerts that one rule may have, or 0 for any number.
  std::vector<Rule> rules;
};

// The groups of all the files, in order. Throws an Error at the first fault.
std::vector<RuleGroup> ReadRuleFiles(const std::vector<std::string>& paths,
                                     const promql::Features& features);

// Reads a map of label names and values, and throws if one of them cannot be in a label.
Labels LabelsIn(const YamlNode& map);

}  // namespace qe::alerting
