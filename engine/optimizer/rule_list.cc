#include "engine/optimizer/rule_list.h"

#include "fmt/core.h"

#include "engine/optimizer/rules/rules.h"

namespace qe {

std::span<const HostedRule> AllRules() {
  constexpr int kSimplifies = kRewrite | kPushdown | kMemo;
  static const std::vector<HostedRule> kRules = {
      {ConstantFoldRule(), kSimplifies},
      {MergeAdjacentFiltersRule(), kSimplifies},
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
      {ImplyFromDisjunctionRule(), kAfterPushdown},
      {UnnestSubqueryRule(), kUnnesting},
      {FailBelowCrossProductRule(), kUnnesting},
      {JoinKeysIntoInputRule(), kUnnesting},
      {JoinOrderRule(), kOrdering},
      {PinnedJoinOrderRule(), kOrdering},
      {JoinCommuteRule(), kMemo},
      {JoinAssociateRule(), kMemo},
      {ColumnPruningRule(), kOnBest},
  };
  return kRules;
}

std::vector<std::string> ListRules() {
  std::vector<std::string> names;
  for (const auto& [rule, hosts] : AllRules()) {
    names.emplace_back(rule.name);
    for (const std::string_view guard : rule.guards) {
      names.push_back(fmt::format("{}.{}", rule.name, guard));
    }
  }
  return names;
}

}  // namespace qe
