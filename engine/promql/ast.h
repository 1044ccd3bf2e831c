// PromQL's syntax tree. Parentheses leave no node.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/functions/promql/matcher.h"
#include "engine/functions/promql/sample_window.h"
#include "engine/plan/promql/time_grid.h"

namespace qe::promql::ast {

struct Expr;
using ExprPtr = std::shared_ptr<const Expr>;

struct Number {
  double value;  // Not negative: a sign is a Unary.
  bool is_duration = false;
};

struct String {
  std::string text;
};

// A range, step or offset is an Expr too: arithmetic on numbers, step(), range(), min_of and
// max_of.
struct Modifiers {
  enum class Anchor : uint8_t { kStart, kEnd };

  ExprPtr offset;
  std::optional<std::variant<int64_t, Anchor>> at;
};

struct Selector {
  std::string name;  // The one before the braces, if any.
  std::vector<Matcher> matchers;
  ExprPtr range;
  Extension extension = Extension::kNone;
  Modifiers modifiers;
};

struct PromqlSubquery {
  ExprPtr range;
  ExprPtr step;  // Null for the default.
  Modifiers modifiers;
};

struct Unary {
  bool negates;
};

struct BinaryOperator {
  enum class Kind : uint8_t { kSet, kComparison, kArithmetic };

  std::string_view symbol;
  Kind kind;
  int precedence;  // A higher one binds tighter.
};

inline constexpr int kSignPrecedence = 5;
inline constexpr int kPowerPrecedence = 6;  // Only this one associates to the right.

// Returns null unless `symbol`, in any letter case, is a binary operator.
const BinaryOperator* FindOperator(std::string_view symbol);

struct Binary {
  struct Group {
    bool is_left;
    std::vector<std::string> included;
  };

  const BinaryOperator* op;
  bool return_bool = false;
  std::optional<LabelGrouping> matching;
  std::optional<Group> group;
  std::array<std::optional<double>, 2> fills;  // Left and right.
};

// A call of a function or an aggregation. An aggregation's name is in lowercase.
struct Call {
  std::string name;
  std::optional<LabelGrouping> grouping;
};

// `name` may be in any letter case.
bool IsAggregation(std::string_view name);

struct Expr {
  using Node = std::variant<Number, String, Selector, PromqlSubquery, Unary, Binary, Call>;

  Node node;
  std::vector<ExprPtr> operands;
  Span span;
  int depth;

  template <typename T>
  const T* As() const {
    return std::get_if<T>(&node);
  }
  // Null unless it is a selector or a subquery.
  const Modifiers* modifiers() const;
};

// Throws a `limit` error for a tree too deep.
ExprPtr MakeExpr(Expr::Node node, std::vector<ExprPtr> operands, Span span);

struct Evaluate {
  ExprPtr query;
  std::optional<RequestTimes> times;  // After `eval`.
  // Where the query starts. Annotations count positions from here.
  uint32_t begin = 0;
};

// A block of series, which io/series/reader.h reads.
struct Load {
  std::string text;
};

struct Clear {};

using Statement = std::variant<Evaluate, Load, Clear>;

}  // namespace qe::promql::ast
