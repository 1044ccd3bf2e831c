// A whole query at one stage of planning.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/plan/model/operator.h"

namespace qe {

// Only a bound plan is optimized; the others run as they are.
enum class Stage : uint8_t { kBound, kRewritten, kCanonical, kAlternative, kBest };

inline constexpr std::array<std::string_view, 5> kStageNames = {"bound", "rewritten", "canonical",
                                                                "alternative", "best"};

struct Plan {
  OperatorPtr root;
  Stage stage = Stage::kBound;
};

}  // namespace qe
