// Bounds past which qe refuses with a `limit` error. docs/reference/limits.md lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace qe {

// Spans are 32 bits wide.
inline constexpr size_t kMaxStatementBytes = size_t{1} << 31;

// Every stage recurses over expressions and operators; this keeps them inside a thread's stack.
inline constexpr int kMaxNesting = 500;

// Lists, structs and maps within each other, where a map counts twice. Work on a value recurses.
inline constexpr int kMaxTypeDepth = 64;
// The fields and elements in one type, at all depths. A struct of two copies of the one before
// doubles them at each level.
inline constexpr size_t kMaxTypeParts = 100'000;

// BETWEEN and a CASE with an operand repeat that operand, so nesting them multiplies size.
inline constexpr size_t kMaxExpressionNodes = 4'000'000;

inline constexpr size_t kMaxJoinedTables = 200;
// Each subquery can become a join, and so deepen the plan.
inline constexpr size_t kMaxSubqueries = 500;
// The most queries in one statement. Each use of a view counts, since views over views could double
// the number at every level.
inline constexpr size_t kMaxQueries = 10'000;
inline constexpr size_t kMaxGroupingSets = 4096;
inline constexpr size_t kMaxPivotColumns = 10'000;
// The greatest depth of a bound plan, and of a plan read from text. Rules deepen a plan, but by
// less than the difference between the two.
inline constexpr int kMaxBoundDepth = 1000;
inline constexpr int kMaxPlanDepth = 4000;

// The most rounds that one recursive query may take.
inline constexpr uint64_t kMaxRounds = 1'000'000;

// The most steps in a PromQL range query, or in a subquery over all of its windows.
inline constexpr size_t kMaxSteps = 10'000'000;
// The most samples, at 8 bytes each, that one PromQL operator holds.
inline constexpr size_t kMaxHeldSamples = 500'000'000;

// No operator emits more rows, which caps every row bound that a proof rests on.
inline constexpr uint64_t kMaxRows = uint64_t{1} << 40;

// Rows that a join, sort or grouping has in memory at once are numbered in 32 bits.
inline constexpr size_t kMaxHeldRows = (size_t{1} << 32) - 2;

inline constexpr size_t kMaxStringBytes = (size_t{1} << 31) - 1;
// The longest result of repeat, lpad and rpad, where one wrong number could otherwise take
// gigabytes a row.
inline constexpr int64_t kMaxRepeatedBytes = int64_t{1} << 24;
// The longest result of range, array_repeat and array_resize, for the same reason.
inline constexpr int64_t kMaxGeneratedItems = int64_t{1} << 24;

}  // namespace qe
