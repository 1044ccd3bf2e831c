#include "engine/plan/properties/streams.h"

namespace qe {

bool StreamsFirstInput(const Operator& op) {
  const auto* join = op.As<Join>();
  return op.As<Filter>() != nullptr || op.As<Project>() != nullptr ||
         (join != nullptr && IsLeftOnly(join->kind));
}

}  // namespace qe
