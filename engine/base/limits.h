// Bounds past which qe refuses with a `limit` error. docs/limits.md lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace qe {

// Spans are 32 bits wide.
inline constexpr size_t kMaxStatementBytes = size_t{1} << 31;

// Every stage recurses over expressions and operators; this keeps them inside a thread's stack.
inline constexpr int kMaxNesting = 500;

// BETWEEN and a CASE with an operand repeat that operand, so nesting them multiplies size.
inline constexpr size_t kMaxExpressionNodes = 4'000'000;

inline constexpr size_t kMaxJoinedTables = 200;
// Each can become a join, and so deepen the plan.
inline constexpr size_t kMaxSubqueries = 500;
// Of plan text. The limits above keep every plan that qe makes below it.
inline constexpr int kMaxPlanDepth = 2000;

// No operator emits more rows, which caps every row bound that a proof rests on.
inline constexpr uint64_t kMaxRows = uint64_t{1} << 40;

// Rows that one join, sort or grouping holds are numbered in 32 bits.
inline constexpr size_t kMaxHeldRows = (size_t{1} << 32) - 2;

inline constexpr size_t kMaxStringBytes = (size_t{1} << 31) - 1;

}  // namespace qe
