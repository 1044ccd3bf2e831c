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
Rule FilterBelowLeftJoinRule();
Rule FilterIntoJoinRule();
Rule FilterThroughAggregateRule();
Rule InToSemiJoinRule();
Rule JoinAssociateRule();
Rule JoinCommuteRule();
Rule JoinConjunctIntoInputRule();
Rule JoinOrderRule();
Rule LeftJoinToInnerRule();
Rule MergeAdjacentFiltersRule();
Rule NotExistsToAntiJoinRule();
Rule NotInToNullAwareAntiJoinRule();
Rule ScreenFallibleConjunctRule();

}  // namespace qe
