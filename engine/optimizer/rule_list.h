// Every rule, in the order in which it is tried. A host is a stage of the optimizer that runs
// rules.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/optimizer/rule.h"

namespace qe {

// Where a rule runs, in the order of planning.
enum Host : uint16_t {
  kRewrite = 1 << 0,         // On the tree, to a fixpoint: the rewritten plan.
  kBeforePushdown = 1 << 1,  // Once, on the root.
  kPushdown = 1 << 2,        // On the tree, to a fixpoint.
  kAfterPushdown = 1 << 3,   // Once, on the root, and pushdown runs again.
  kUnnesting = 1 << 4,       // On the root, in turns with pushdown, to a fixpoint.
  kSharing = 1 << 5,         // Once, on the root, and pushdown runs again.
  kOrdering = 1 << 6,        // Once, on the root: the normalized plan.
  kMemo = 1 << 7,
  kOnBest = 1 << 8,  // Once, on the root of the cheapest plan.
};

inline constexpr int kSimplifies = kRewrite | kPushdown | kMemo;

struct HostedRule {
  Rule rule;
  int hosts = kSimplifies;
  // A SQL rule must opt in to PromQL: many are unsound with NaN, or where labels can collide.
  std::vector<Language> languages = {Language::kSql};
};

std::span<const HostedRule> AllRules();

// "Rule" for each rule that runs on the language, followed by "Rule.guard" for each of its guards.
// The guards of a rule that both share are listed for SQL, since only there can they decline.
std::vector<std::string> ListRules(Language language = Language::kSql);

}  // namespace qe
