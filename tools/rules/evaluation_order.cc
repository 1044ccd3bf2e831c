#include "tools/rules/evaluation_order.h"

#include <algorithm>

namespace qe::alerting {
namespace {

// Whether the series that `writer` writes under the name `metric` may pass the matcher. Only the
// labels that the rule fixes can say no.
bool MayPass(const promql::Matcher& matcher, const Rule& writer, std::string_view metric) {
  if (matcher.label() == kMetricName) return matcher.Accepts(metric);
  if (writer.is_alert && matcher.label() == kAlertName) return matcher.Accepts(writer.name);
  const auto label = writer.labels.find(matcher.label());
  if (label == writer.labels.end() || matcher.label() == "alertstate") return true;
  const std::string& value = label->second.node.scalar;
  return value.find("{{") != std::string::npos || matcher.Accepts(value);
}

bool MayReadMetric(const Rule& reader, const Rule& writer, std::string_view metric) {
  const auto selects = [&](const std::vector<promql::Matcher>& matchers) {
    return std::ranges::all_of(
        matchers, [&](const promql::Matcher& one) { return MayPass(one, writer, metric); });
  };
  // A template builds its query as it runs, but the metric's name has to come from its text.
  const auto queries = [&](const auto& named) {
    return named.second.syntax.runs_queries &&
           named.second.node.scalar.find(metric) != std::string::npos;
  };
  return std::ranges::any_of(reader.expression.selectors, selects) ||
         std::ranges::any_of(reader.labels, queries) ||
         std::ranges::any_of(reader.annotations, queries);
}

bool MayRead(const Rule& reader, const Rule& writer) {
  if (!writer.is_alert) return MayReadMetric(reader, writer, writer.name);
  return MayReadMetric(reader, writer, kAlertsMetric) ||
         MayReadMetric(reader, writer, kAlertsForStateMetric);
}

// The stages are the strongly connected components of "has to wait for". Tarjan's algorithm finds
// each one after all that it waits for.
class StageFinder {
 public:
  StageFinder(std::span<const RuleGroup> groups, Evaluator evaluator) {
    for (const RuleGroup& group : groups) {
      for (const Rule& rule : group.rules) vertices_.push_back({{&group, &rule}});
    }
    for (size_t reader = 0; reader < vertices_.size(); ++reader) {
      for (size_t writer = 0; writer < vertices_.size(); ++writer) Link(reader, writer, evaluator);
    }
    for (size_t i = 0; i < vertices_.size(); ++i) {
      if (vertices_[i].number == 0 &&
          (evaluator == Evaluator::kTest || vertices_[i].staged.rule->is_alert))
        Visit(i);
    }
  }

  std::vector<Stage> stages() && { return std::move(stages_); }

 private:
  struct Vertex {
    StagedRule staged;
    std::vector<size_t> waits_for;
    size_t number = 0;  // In the order of the visits, from 1.
    bool is_open = false;
  };

  void Link(size_t reader, size_t writer, Evaluator evaluator) {
    const StagedRule& reading = vertices_[reader].staged;
    StagedRule& writing = vertices_[writer].staged;
    if (!MayRead(*reading.rule, *writing.rule)) return;
    writing.is_read = true;
    vertices_[reader].waits_for.push_back(writer);
    const bool comes_later =
        writer > reader && (evaluator == Evaluator::kTest || reading.group == writing.group);
    // In each of these cases, a writer that ran ahead would show the reader samples too soon.
    if (comes_later || !reading.rule->expression.runs_as_range ||
        writing.group->query_offset > reading.group->query_offset)
      vertices_[writer].waits_for.push_back(reader);
  }

  // Returns the lowest number among the open vertices that this one reaches.
  size_t Visit(size_t index) {
    Vertex& vertex = vertices_[index];
    size_t lowest = vertex.number = ++visits_;
    const size_t first = open_.size();
    open_.push_back(index);
    vertex.is_open = true;
    for (const size_t other : vertex.waits_for) {
      if (vertices_[other].number == 0) {
        lowest = std::min(lowest, Visit(other));
      } else if (vertices_[other].is_open) {
        lowest = std::min(lowest, vertices_[other].number);
      }
    }
    if (lowest < vertex.number) return lowest;
    std::sort(open_.begin() + first, open_.end());
    Stage& stage = stages_.emplace_back();
    for (const size_t member : std::span(open_).subspan(first)) {
      vertices_[member].is_open = false;
      stage.rules.push_back(vertices_[member].staged);
    }
    open_.resize(first);
    stage.runs_as_range = stage.rules.size() == 1 && vertex.staged.rule->expression.runs_as_range &&
                          std::ranges::count(vertex.waits_for, index) == 0;
    return lowest;
  }

  std::vector<Vertex> vertices_;
  std::vector<size_t> open_;  // Visited, and not yet in a stage.
  size_t visits_ = 0;
  std::vector<Stage> stages_;
};

}  // namespace

std::vector<Stage> StagesOf(std::span<const RuleGroup> groups, Evaluator evaluator) {
  return StageFinder(groups, evaluator).stages();
}

}  // namespace qe::alerting
