#include "tools/rules/rule_file.h"

#include <set>

#include "engine/base/text.h"
#include "tools/rules/template/expansion.h"
#include "tools/shared/command_line.h"

namespace qe::alerting {
namespace {

void CheckLabelEntry(const YamlEntry& entry) {
  if (entry.key.scalar.empty() || !FitsInLabel(entry.key.scalar))
    throw entry.key.ErrorOf("invalid name " + QuoteBriefly(entry.key.scalar));
  if (!FitsInLabel(entry.value.AsText()))
    throw entry.value.ErrorOf("this must be UTF-8 text without NUL characters");
}

void ReadRuleTexts(const YamlNode& map, bool are_templates,
                   std::map<std::string, RuleText>& texts) {
  for (const YamlEntry& entry : map.AsMap()) {
    CheckLabelEntry(entry);
    RuleText& text = texts[entry.key.scalar] = {entry.value};
    try {
      if (are_templates) text.syntax = ParseTemplate(entry.value.scalar);
    } catch (const Error& error) {
      throw entry.value.Placed(error);
    }
  }
}

Rule ReadRule(const YamlNode& node, const YamlNode& group, const promql::Features& features) {
  node.AllowKeys({"record", "alert", "expr", "for", "keep_firing_for", "labels", "annotations"});
  const bool is_alert = !node["alert"].AsText().empty();
  if (is_alert != node["record"].AsText().empty())
    throw node.ErrorOf("a rule needs one of 'record' and 'alert', and not both");
  const YamlNode name = node[is_alert ? "alert" : "record"];
  if (!FitsInLabel(name.scalar) ||
      (!is_alert && name.scalar.find_first_of("{}") != std::string::npos))
    throw name.ErrorOf("invalid name " + QuoteBriefly(name.scalar));
  Rule rule{node,
            is_alert,
            name.scalar,
            Expression(node["expr"], features),
            node["for"].AsDuration(),
            node["keep_firing_for"].AsDuration()};
  ReadRuleTexts(group["labels"], is_alert, rule.labels);
  ReadRuleTexts(node["labels"], is_alert, rule.labels);
  ReadRuleTexts(node["annotations"], is_alert, rule.annotations);
  if (const auto label = rule.labels.find(std::string(kMetricName)); label != rule.labels.end())
    throw label->second.node.ErrorOf("a rule cannot set the label __name__");
  const char* misplaced = !rule.annotations.empty()  ? "annotations"
                          : rule.pending_for > 0     ? "for"
                          : rule.keep_firing_for > 0 ? "keep_firing_for"
                                                     : nullptr;
  if (!is_alert && misplaced != nullptr)
    throw node.Find(misplaced)->key.ErrorOf(fmt::format("only an alert can have '{}'", misplaced));
  return rule;
}

RuleGroup ReadRuleGroup(const YamlNode& node, const promql::Features& features) {
  node.AllowKeys({"name", "interval", "query_offset", "limit", "labels", "rules"});
  RuleGroup group{node["name"].AsText(), node["interval"].AsDuration(),
                  node["query_offset"].AsDuration()};
  if (group.name.empty()) throw node.ErrorOf("this group has no 'name'");
  if (const YamlNode limit = node["limit"]; !limit.is_null()) {
    const std::optional<size_t> count = tools::ParseCount(limit.AsText());
    if (!count) throw limit.ErrorOf("expected a count, found " + QuoteBriefly(limit.scalar));
    group.limit = *count;
  }
  for (const YamlNode& rule : node["rules"].AsList())
    group.rules.push_back(ReadRule(rule, node, features));
  return group;
}

}  // namespace

std::string RuleText::Expand(const Labels& labels, double value,
                             const TemplateContext& context) const {
  try {
    return ExpandTemplate(syntax, labels, value, context);
  } catch (const Error& error) {
    throw node.Placed(error);
  }
}

std::string Rule::Description() const {
  return (is_alert ? "the alert " : "the recording rule ") + name;
}

std::vector<RuleGroup> ReadRuleFiles(const std::vector<std::string>& paths,
                                     const promql::Features& features) {
  std::vector<RuleGroup> groups;
  for (const std::string& path : paths) {
    const YamlNode root = ParseYaml(YamlFile::Read(path));
    if (root["kind"].scalar == "PrometheusRule") {
      throw root["kind"].ErrorOf("this is a Kubernetes resource, and not a rule file",
                                 "the rule file is what stands under 'spec'");
    }
    root.AllowKeys({"groups"});
    std::set<std::string> names;
    for (const YamlNode& node : root["groups"].AsList()) {
      groups.push_back(ReadRuleGroup(node, features));
      if (!names.insert(groups.back().name).second)
        throw node["name"].ErrorOf("this file already has a group of this name");
    }
  }
  return groups;
}

Labels LabelsIn(const YamlNode& map) {
  std::vector<Label> labels;
  for (const YamlEntry& entry : map.AsMap()) {
    CheckLabelEntry(entry);
    labels.push_back({entry.key.scalar, entry.value.scalar});
  }
  return Labels(std::move(labels));
}

}  // namespace qe::alerting
