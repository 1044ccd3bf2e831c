#include "engine/optimizer/rule_list.h"

#include "fmt/core.h"

#include "engine/optimizer/rules/rules.h"

namespace qe {

std::span<const HostedRule> AllRules() {
  static const std::vector<HostedRule> kRules = {
      {ConstantFoldRule(), kSimplifies, {Language::kSql, Language::kPromql}},
      {MergeAdjacentFiltersRule(), kSimplifies, {Language::kSql, Language::kPromql}},
      {AlwaysFalseFilterRule(), kSimplifies},
      {DropAlwaysTrueFilterRule(), kSimplifies},
      {ScreenFallibleConjunctRule(), kBeforePushdown},
      {FactorDisjunctionRule(), kPushdown},
      {FullJoinToLeftRule(), kPushdown},
      {LeftJoinToInnerRule(), kPushdown | kMemo},
      {FilterIntoJoinRule(), kPushdown | kMemo},
      {FilterThroughAggregateRule(), kPushdown | kMemo},
      {FilterBelowLeftJoinRule(), kPushdown},
      {JoinConjunctIntoInputRule(), kPushdown},
      {ExistsToSemiJoinRule(), kPushdown | kMemo},
      {NotExistsToAntiJoinRule(), kPushdown | kMemo},
      {InToSemiJoinRule(), kPushdown | kMemo},
      {NotInToNullAwareAntiJoinRule(), kPushdown | kMemo},
      {CorrelatedExistsToSemiJoinRule(), kPushdown | kMemo},
      {CorrelatedNotExistsToAntiJoinRule(), kPushdown | kMemo},
      {CorrelatedInToSemiJoinRule(), kPushdown | kMemo},
      {CorrelatedNotInToNullAwareAntiJoinRule(), kPushdown | kMemo},
      {FilterIntoInputRule(), kPushdown},
      {MatchersIntoSetOperandRule(), kPushdown, {Language::kPromql}},
      {ImplyFromDisjunctionRule(), kAfterPushdown},
      {UnnestSubqueryRule(), kUnnesting},
      {FailBelowCrossProductRule(), kUnnesting},
      {JoinKeysIntoInputRule(), kUnnesting},
      {SemiJoinKeysIntoProductRule(), kUnnesting},
      {JoinOrderRule(), kOrdering},
      {PinnedJoinOrderRule(), kOrdering},
      {JoinCommuteRule(), kMemo},
      {JoinAssociateRule(), kMemo},
      {ColumnPruningRule(), kOnBest},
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
