// Finds the rules that can be evaluated for all times at once.
//
// Prometheus goes time by time, and at each time rule by rule. It is much faster to go rule by
// rule, each as a range query, and the result is the same if a rule runs after those that it reads:
//
//   1  record: errors:rate     expr: rate(errors[5m])
//   2  alert: ManyErrors       expr: errors:rate > 1
//   3  record: errors:peak     expr: max(errors:peak or errors:rate)
//
// Rules 1 and 2 can each run for all times. Rule 3 reads what it wrote the time before, so it has
// to go time by time. So do a rule and a later one that it reads, since the first must not yet see
// what the second writes at the same time. Rules that have to go in step form a stage.
#pragma once

#include <span>
#include <vector>

#include "tools/rules/rule_file.h"

namespace qe::alerting {

struct StagedRule {
  const RuleGroup* group;
  const Rule* rule;
  bool is_read = false;  // By some rule in the stages.
};

struct Stage {
  std::vector<StagedRule> rules;  // In the order of their groups, and of their files.
  bool runs_as_range = false;     // It then has one rule.
};

enum class Evaluator : uint8_t {
  // As promtool: every group runs at each evaluation, in order, and every series is kept.
  kTest,
  // As a server: each group has its own interval, and groups have no order. Only alerts matter, so
  // a rule that feeds none is left out.
  kServer,
};

// Each stage comes after those that it reads.
std::vector<Stage> StagesOf(std::span<const RuleGroup> groups, Evaluator evaluator);

}  // namespace qe::alerting
