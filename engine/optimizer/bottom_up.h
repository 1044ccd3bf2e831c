// The walk of a rule that runs on a plan's root, and rewrites operators anywhere below it.
#pragma once

#include <cstddef>

#include "engine/plan/model/operator.h"

namespace qe {

// Gives each operator to `rewrite`, after its inputs. Subplans are left alone. The result is `root`
// itself if nothing changed.
template <typename Rewrite>
OperatorPtr RewriteBottomUp(const OperatorPtr& root, const Rewrite& rewrite) {
  return rewrite(
      MapInputs(root, [&](const OperatorPtr& input) { return RewriteBottomUp(input, rewrite); }));
}

// The same, where `rewrite` also needs to know something of what lies above the operator.
// `inherit(op, side, above)` works that out for each input of `op`.
template <typename Above, typename Inherit, typename Rewrite>
OperatorPtr RewriteBottomUp(const OperatorPtr& root, Above above, const Inherit& inherit,
                            const Rewrite& rewrite) {
  size_t side = 0;
  const auto visit = [&](const OperatorPtr& input) {
    return RewriteBottomUp<Above>(input, inherit(*root, side++, above), inherit, rewrite);
  };
  return rewrite(MapInputs(root, visit), above);
}

}  // namespace qe
