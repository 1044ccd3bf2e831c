// SQL as it was written. Names are not resolved, and expressions have no types yet.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/base/source.h"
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
  kPrefix,  // text: + or -
  kInfix,   // text: an arithmetic or comparison symbol
  kAnd,
  kOr,
  kNot,
  kIsNull,      // negated
  kBetween,     // negated; args: operand, low, high
  kInList,      // negated; args: operand, items
  kLike,        // negated; args: operand, pattern
  kCase,        // args: [operand,] when, then, ..., [else]
  kCast,        // type
  kCall,        // text: the function's name; over
  kSubquery,    // subquery
  kExists,      // subquery
  kInSubquery,  // negated; subquery; args: operand
};

struct Select;
struct WindowSpec;

struct Expr {
  ExprKind kind;
  Span span;
  std::string text;
  std::vector<Expr> args;
  std::vector<Name> names;
  DataType type;
  bool negated = false;
  bool has_operand = false;  // Of a CASE.
  int height = 1;
  std::shared_ptr<const Select> subquery;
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
  kSum,
  kProduct,
  kPrefix,
  kAtom
};

constexpr Precedence Tighter(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

// Empty if the symbol is no infix operator.
std::optional<Precedence> InfixPrecedence(std::string_view symbol);
Precedence PrecedenceOf(const Expr& expr);

struct SelectItem {
  Expr expr;
  std::optional<Name> alias;
};

struct TableRef {
  Name name;  // Or the path.
  bool is_file = false;
  std::optional<Name> alias;
};

enum class JoinType : uint8_t { kInner, kLeft, kRight, kCross };

struct JoinClause {
  JoinType type;
  Span span;
  TableRef table;
  std::optional<Expr> on;
};

// What stands between two commas of a FROM clause.
struct FromItem {
  TableRef first;
  std::vector<JoinClause> joins;
};

struct OrderItem {
  Expr expr;
  bool descending = false;
  std::optional<bool> nulls_first;
};

// Of a frame BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW.
enum class FrameUnit : uint8_t { kRange, kRows };

struct WindowSpec {
  std::vector<Expr> partition_by;
  std::vector<OrderItem> order_by;
  std::optional<FrameUnit> frame;
};

struct Select {
  Span span;
  Span parentheses;  // Of a subquery.
  bool explain = false;
  bool distinct = false;
  std::vector<SelectItem> items;
  std::vector<FromItem> from;
  std::optional<Expr> where;
  std::vector<Expr> group_by;
  std::optional<Expr> having;
  std::vector<OrderItem> order_by;
  std::optional<uint64_t> limit;
  std::optional<uint64_t> offset;
};

struct ColumnSpec {
  Name name;
  DataType type;
  bool not_null = false;
};

struct KeySpec {
  bool primary = false;
  std::vector<Name> columns;
};

struct CreateTable {
  Name name;
  std::vector<ColumnSpec> columns;
  std::vector<KeySpec> keys;
};

struct ValuesRow {
  std::vector<Expr> cells;
  Span span;
};

struct Insert {
  Name table;
  std::vector<Name> columns;
  std::vector<ValuesRow> rows;
};

using Statement = std::variant<Select, CreateTable, Insert>;

}  // namespace qe::sql
