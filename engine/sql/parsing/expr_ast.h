// Expressions as they were written. Names are not resolved, and nothing has a type yet.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/source.h"
#include "engine/plan/model/calls.h"
#include "engine/types/data_type.h"

namespace qe::sql {

struct Name {
  std::string text;
  bool quoted = false;
  Span span;
};

enum class ExprKind : uint8_t {
  kColumn,       // names: [qualifier,] column
  kStar,         // names: [qualifier]
  kNumber,       // text
  kString,       // text
  kTypedString,  // type, text, as in DATE '2024-01-31'
  kBoolean,      // text: TRUE or FALSE
  kNull,
  kDefault,    // A cell of VALUES, in INSERT.
  kParameter,  // text: its number or name
  kPrefix,     // text: + or -
  kInfix,      // text: the symbol, or AT TIME ZONE
  kAnd,
  kOr,
  kNot,
  kIsNull,       // negated
  kIsTruth,      // negated; text: TRUE or FALSE
  kIsDistinct,   // negated
  kBetween,      // negated; args: operand, low, high
  kInList,       // negated; args: operand, items
  kLike,         // negated; text: LIKE, ILIKE or SIMILAR TO; args: operand, pattern, [escape]
  kCase,         // args: [operand,] when, then, ..., [else]
  kCast,         // text: CAST or TRY_CAST; type
  kCall,         // text: the function's name; clauses; over
  kSubquery,     // subquery
  kExists,       // subquery
  kInSubquery,   // negated; subquery; args: operand
  kAny,          // text: the comparison; args: operand, and a list if there is no subquery
  kAll,          // Likewise.
  kGroupingSet,  // text: ROLLUP, CUBE, GROUPING SETS, or nothing for keys in parentheses
  kList,         // args: the items
  kStruct,       // args: a kNamed for each field
  kMap,          // args: key, value, ...
  kRow,          // args: at least two values
  kField,        // names: the field; args: operand
  kSubscript,    // args: operand, index
  kSlice,        // args: operand, from, to, [step]. One that is left out is a kDefault.
  kLambda,       // names: the parameters; args: body
  kNamed,        // names: the name of an argument or a field; args: its value
};

struct Select;
struct CallClauses;
struct WindowSpec;
using SelectPtr = std::shared_ptr<const Select>;

struct Expr {
  ExprKind kind;
  Span span;
  std::string text;
  std::vector<Expr> args;
  std::vector<Name> names;
  DataType type;
  bool negated = false;
  bool has_operand = false;  // Whether a CASE has an operand before its first WHEN.
  SelectPtr subquery;
  std::shared_ptr<const CallClauses> clauses;  // Null if the call has none.
  std::shared_ptr<const WindowSpec> over;

  bool has_else() const { return (args.size() - (has_operand ? 1 : 0)) % 2 == 1; }
};

// How tightly an operator binds, from loosest to tightest.
enum class Precedence : uint8_t {
  kOr,
  kAnd,
  kNot,
  kComparison,
  kConcat,
  kBitOr,
  kBitXor,
  kBitAnd,
  kSum,
  kProduct,
  kArrow,  // -> and ->>, and AT TIME ZONE.
  kPrefix,
  kAtom
};

constexpr Precedence Tighter(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

// Empty if the symbol is no infix operator.
std::optional<Precedence> InfixPrecedence(std::string_view symbol);
Precedence PrecedenceOf(const Expr& expr);

// The node's line in an outline of the tree, without its arguments.
std::string Heading(const Expr& expr);

struct OrderItem {
  Expr expr;
  bool descending = false;
  std::optional<bool> nulls_first;
};

struct CallClauses {
  bool distinct = false;
  std::vector<OrderItem> order_by;
  bool within_group = false;  // Whether the ORDER BY stands in WITHIN GROUP (...).
  bool ignores_nulls = false;
  std::optional<Expr> filter;

  bool empty() const { return !distinct && order_by.empty() && !ignores_nulls && !filter; }
};

struct BoundSpec {
  FrameEdge edge;
  std::optional<Expr> offset;
};

// What follows EXCLUDE, for each FrameExclusion.
inline constexpr auto kExclusionWords =
    std::to_array<std::string_view>({"NO OTHERS", "CURRENT ROW", "GROUP", "TIES"});

struct FrameSpec {
  FrameUnit unit;
  BoundSpec start;
  BoundSpec end;
  Span span;
  FrameExclusion exclusion = FrameExclusion::kNoOthers;
};

struct WindowSpec {
  std::optional<Name> base;  // The named window that this one adds to.
  std::vector<Expr> partition_by;
  std::vector<OrderItem> order_by;
  std::optional<FrameSpec> frame;
};

}  // namespace qe::sql
