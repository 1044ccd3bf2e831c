#include "engine/optimizer/rule_list.h"

#include <algorithm>

#include "fmt/core.h"

// Declares a rule's function and calls it, so that no header has to list the rules. Each rule has a
// file in rules/ and a golden in goldens/rules, both under its name.
#define QE_RULE(name)   \
  [] {                  \
    extern Rule name(); \
    return name();      \
  }()

namespace qe {

std::span<const HostedRule> AllRules() {
  static const std::vector<HostedRule> kRules = {
      {QE_RULE(ConstantFoldRule), kSimplifies, {Language::kSql, Language::kPromql}},
      {QE_RULE(MergeAdjacentFiltersRule), kSimplifies, {Language::kSql, Language::kPromql}},
      {QE_RULE(AlwaysFalseFilterRule), kSimplifies},
      {QE_RULE(DropAlwaysTrueFilterRule), kSimplifies},
      {QE_RULE(ScreenFallibleConjunctRule), kBeforePushdown},
      {QE_RULE(FactorDisjunctionRule), kPushdown},
      {QE_RULE(NullSafeEqualityRule), kPushdown},
      {QE_RULE(NegatedDisjunctionRule), kPushdown},
      {QE_RULE(FullJoinToLeftRule), kPushdown},
      {QE_RULE(LeftJoinToInnerRule), kPushdown | kMemo},
      {QE_RULE(FilterIntoJoinRule), kPushdown | kMemo},
      {QE_RULE(FilterThroughAggregateRule), kPushdown | kMemo},
      {QE_RULE(FilterBelowLeftJoinRule), kPushdown},
      {QE_RULE(JoinConjunctIntoInputRule), kPushdown},
      {QE_RULE(ExistsToSemiJoinRule), kPushdown | kMemo},
      {QE_RULE(NotExistsToAntiJoinRule), kPushdown | kMemo},
      {QE_RULE(InToSemiJoinRule), kPushdown | kMemo},
      {QE_RULE(NotInToNullAwareAntiJoinRule), kPushdown | kMemo},
      {QE_RULE(CorrelatedExistsToSemiJoinRule), kPushdown | kMemo},
      {QE_RULE(CorrelatedNotExistsToAntiJoinRule), kPushdown | kMemo},
      {QE_RULE(CorrelatedInToSemiJoinRule), kPushdown | kMemo},
      {QE_RULE(CorrelatedNotInToNullAwareAntiJoinRule), kPushdown | kMemo},
      {QE_RULE(FilterIntoInputRule), kPushdown},
      {QE_RULE(MatchersIntoSetOperandRule), kPushdown, {Language::kPromql}},
      {QE_RULE(ImplyFromDisjunctionRule), kAfterPushdown},
      {QE_RULE(ConstantAcrossJoinRule), kAfterPushdown},
      {QE_RULE(UnnestSubqueryRule), kUnnesting},
      {QE_RULE(FailBelowCrossProductRule), kUnnesting},
      {QE_RULE(JoinKeysIntoInputRule), kUnnesting},
      {QE_RULE(SemiJoinKeysIntoProductRule), kUnnesting},
      {QE_RULE(InlineSharedRule), kSharing},
      {QE_RULE(FilterIntoSharedRule), kSharing},
      {QE_RULE(JoinOrderRule), kOrdering},
      {QE_RULE(PinnedJoinOrderRule), kOrdering},
      {QE_RULE(JoinCommuteRule), kMemo},
      {QE_RULE(JoinAssociateRule), kMemo},
      {QE_RULE(ColumnPruningRule), kOnBest},
      {QE_RULE(DropLeftJoinRule), kOnBest},
      {QE_RULE(AggregateBelowJoinRule), kOnBest},
  };
  return kRules;
}

std::vector<std::string> ListRules(Language language) {
  std::vector<std::string> names;
  for (const auto& [rule, hosts, languages] : AllRules()) {
    if (std::ranges::count(languages, language) > 0) names.emplace_back(rule.name);
    if (languages[0] != language) continue;
    for (const std::string_view guard : rule.guards) {
      names.push_back(fmt::format("{}.{}", rule.name, guard));
    }
  }
  return names;
}

}  // namespace qe
