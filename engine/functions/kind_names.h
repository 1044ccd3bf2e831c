// Short names for the tables of functions, so that a signature fits on its line.
#pragma once

#include "engine/types/data_type.h"

namespace qe {

inline constexpr TypeKind kInt = TypeKind::kBigint;
inline constexpr TypeKind kDec = TypeKind::kDecimal;
inline constexpr TypeKind kReal = TypeKind::kDouble;
inline constexpr TypeKind kText = TypeKind::kVarchar;
inline constexpr TypeKind kTime = TypeKind::kTimestamp;
inline constexpr TypeKind kSpan = TypeKind::kInterval;

}  // namespace qe
