#include "engine/optimizer/streaming.h"

#include "engine/plan/properties.h"

namespace qe {

const Operator* LimitOverInput(const Operator& op, size_t side, const Operator* limit) {
  if (op.As<Limit>() != nullptr) return &op;
  const auto* join = op.As<Join>();
  const auto* set = op.As<SetOp>();
  const bool streams = op.As<Filter>() != nullptr || op.As<Project>() != nullptr ||
                       (join != nullptr && IsLeftOnly(join->kind) && side == 0) ||
                       (set != nullptr && set->kind == SetKind::kUnionAll);
  return streams ? limit : nullptr;
}

bool MayStopBeforeError(const Operator& limit) {
  return limit.properties().subtree_can_fail && IsJoinFreeStream(*limit.input());
}

}  // namespace qe
