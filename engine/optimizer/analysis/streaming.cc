#include "engine/optimizer/analysis/streaming.h"

#include "engine/plan/properties/properties.h"
#include "engine/plan/properties/streams.h"

namespace qe {

const Operator* LimitOverInput(const Operator& op, size_t side, const Operator* limit) {
  if (op.As<Limit>() != nullptr) return &op;
  const auto* set = op.As<SetOp>();
  const bool streams =
      (side == 0 && StreamsFirstInput(op)) || (set != nullptr && set->kind == SetKind::kUnionAll);
  return streams ? limit : nullptr;
}

bool MayStopBeforeError(const Operator& limit) {
  return limit.properties().subtree_can_fail && IsJoinFreeStream(*limit.input());
}

}  // namespace qe
