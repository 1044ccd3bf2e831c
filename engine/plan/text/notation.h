// The spelling of names, literals and orders in plan text, which the printer and reader share.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "engine/types/value.h"

namespace qe {

// The version that the printer writes. The reader also takes all earlier ones.
inline constexpr uint64_t kPlanTextVersion = 2;

// Each is indexed by its enum.
inline constexpr auto kOrderNames = std::to_array<std::string_view>(
    {"arbitrary", "required", "pinned(checked-sum)", "pinned(nested-limit)", "pinned(window)",
     "pinned(aggregate)"});
inline constexpr auto kJoinNames = std::to_array<std::string_view>(
    {"InnerJoin", "LeftJoin", "FullJoin", "SemiJoin", "AntiJoin", "NullAwareAntiJoin"});
inline constexpr auto kSetNames =
    std::to_array<std::string_view>({"UnionAll", "IntersectAll", "ExceptAll"});
inline constexpr auto kFrameUnitNames =
    std::to_array<std::string_view>({"rows", "range", "groups"});
inline constexpr auto kFrameEdgeNames = std::to_array<std::string_view>(
    {"UNBOUNDED PRECEDING", "PRECEDING", "CURRENT ROW", "FOLLOWING", "UNBOUNDED FOLLOWING"});
inline constexpr auto kFrameExclusionNames =
    std::to_array<std::string_view>({"NO OTHERS", "CURRENT ROW", "GROUP", "TIES"});

// The length of the name that `text` starts with, if it needs no quotes: a word, and perhaps a
// plain argument list, as in SUM(t.a). Zero if there is none.
size_t BareNameLength(std::string_view text);

// Quoted text stays on one line: control characters and the backslash are escaped.
std::string QuoteEscaped(std::string_view text, char quote);
std::string PrintName(std::string_view name);
std::string PrintType(DataType type);

// Adds `::TYPE` unless the spelling alone gives the type.
std::string PrintLiteral(const Value& value, DataType type);
// Prints a value in a table's row, where the column gives the type.
std::string PrintCell(const Value& value, DataType type);

}  // namespace qe
