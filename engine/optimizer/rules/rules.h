// Each rule has a file here and a golden in goldens/rules, both under its name.
#pragma once

#include "engine/optimizer/rule.h"

namespace qe {

Rule AlwaysFalseFilterRule();
Rule ColumnPruningRule();
Rule ConstantFoldRule();
Rule CorrelatedExistsToSemiJoinRule();
Rule CorrelatedInToSemiJoinRule();
Rule CorrelatedNotExistsToAntiJoinRule();
Rule CorrelatedNotInToNullAwareAntiJoinRule();
Rule DropAlwaysTrueFilterRule();
Rule ExistsToSemiJoinRule();
Rule FactorDisjunctionRule();
Rule FailBelowCrossProductRule();
Rule FilterBelowLeftJoinRule();
Rule FilterIntoInputRule();
Rule FilterIntoJoinRule();
Rule FilterThroughAggregateRule();
Rule FullJoinToLeftRule();
Rule ImplyFromDisjunctionRule();
Rule InToSemiJoinRule();
Rule JoinAssociateRule();
Rule JoinCommuteRule();
Rule JoinConjunctIntoInputRule();
Rule JoinKeysIntoInputRule();
Rule JoinOrderRule();
Rule LeftJoinToInnerRule();
Rule MatchersIntoSetOperandRule();
Rule MergeAdjacentFiltersRule();
Rule NotExistsToAntiJoinRule();
Rule NotInToNullAwareAntiJoinRule();
Rule PinnedJoinOrderRule();
Rule ScreenFallibleConjunctRule();
Rule SemiJoinKeysIntoProductRule();
Rule UnnestSubqueryRule();

}  // namespace qe
