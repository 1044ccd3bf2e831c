// A query at each stage after the binder, as the tools print it.
#pragma once

#include <string>

#include "absl/status/statusor.h"

#include "engine/optimizer/options.h"
#include "engine/session/query.h"

namespace qe {

enum class StageView : uint8_t {
  // In the order of qe-plan's --stage.
  kRewritten,
  kMemo,
  kCanonical,
  kAlternatives,
  kBest,
  kPhysical,
  kBound,

  kExplain,
};

// Without its header, a plan cannot be read back.
absl::StatusOr<std::string> StageText(const Query& query, StageView view,
                                      const OptimizerOptions& options, bool with_header = true);

}  // namespace qe
