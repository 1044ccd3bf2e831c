// An expression that computes one value from the row that its operator supplies.
//
// A node is a payload and a list of arguments. Traversal, hashing and equality use only that
// list, so a new payload needs code only where it has a meaning of its own.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/functions/comparison.h"
#include "engine/functions/function.h"
#include "engine/plan/model/column.h"

namespace qe {

struct Subplan;
class Lambda;

namespace expr {

struct ColumnRef {
  Column column;
  int outer_depth = 0;  // How many subplans out the column's scope lies.
  bool operator==(const ColumnRef&) const = default;
};

struct Literal {
  Value value;
  bool operator==(const Literal&) const = default;
};

// What the next four share: a registered function, applied to the arguments.
struct Application {
  const Function* function;
  bool operator==(const Application&) const = default;
};
struct Negative : Application {};
struct Arithmetic : Application {};  // Any infix operator.
struct FunctionCall : Application {};
struct Cast : Application {
  DataType target;
  bool tries = false;  // Gives NULL where the conversion fails.
  bool operator==(const Cast&) const = default;
};

struct Compare {
  CompareOp op;
  // SQL's or PromQL's. An Application takes this from its function.
  ExprSemantics semantics = ExprSemantics::kSql;
  bool operator==(const Compare&) const = default;
};

// AND or OR. One argument with the decisive value settles it, and masks the others' errors.
struct Connective {
  bool decisive;  // FALSE for AND, TRUE for OR.
  bool operator==(const Connective&) const = default;
};

struct IsNull {
  bool negated;
  bool operator==(const IsNull&) const = default;
};

// IS [NOT] DISTINCT FROM: NULL equals NULL, and the result is never NULL.
struct IsDistinct {
  bool negated;

  bool operator==(const IsDistinct&) const = default;
};

// The OR of the first argument's equalities with each of the others.
struct InList {
  bool negated;
  bool operator==(const InList&) const = default;
};

// A scalar subquery, EXISTS, IN or PromQL's scalar(); subplan.h has the rest. Arguments: IN's
// operand, and then the subplan's correlation, as its owner sees those columns.
struct Subquery {
  std::shared_ptr<const Subplan> plan;
  bool negated;
  CompareOp op = CompareOp::kEqual;  // IN is `= ANY`; this allows the other five.

  bool operator==(const Subquery& other) const;
};

// A lambda applied to each item of the first argument, a list. The other arguments are what it
// captures; lambda.h has the rest. The first item that fails makes the whole fail.
struct ForEachItem {
  std::shared_ptr<const Lambda> lambda;
  bool filters;  // Keeps the items for which it gives TRUE, instead of replacing each.

  bool operator==(const ForEachItem& other) const;
};

struct Fieldless {
  bool operator==(const Fieldless&) const = default;
};
struct Not : Fieldless {};
// Arguments: condition, result, ..., condition, result, else. Only what is reached can fail.
struct Case : Fieldless {};
struct Coalesce : Fieldless {};
// Whether the argument fails. Never NULL, and never fails itself.
struct Fails : Fieldless {};
// PromQL's time(): the step being evaluated, in seconds. It is no constant.
struct EvalTimestamp : Fieldless {};

using Payload = std::variant<ColumnRef, Literal, Negative, Arithmetic, FunctionCall, Cast, Compare,
                             Connective, IsNull, InList, Not, Case, Coalesce, Fails, Subquery,
                             IsDistinct, EvalTimestamp, ForEachItem>;

inline constexpr Connective kAnd{false};
inline constexpr Connective kOr{true};

}  // namespace expr

// Immutable, and cheap to copy.
class ScalarExpr {
 public:
  // Throws a `limit` error for a tree too large. Types are the validator's to check.
  ScalarExpr(expr::Payload payload, std::vector<ScalarExpr> args, DataType type, Span span);

  const expr::Payload& payload() const { return node_->payload; }
  const std::vector<ScalarExpr>& args() const { return node_->args; }
  const ScalarExpr& arg(size_t index) const { return node_->args[index]; }
  DataType type() const { return node_->type; }
  Span span() const { return node_->span; }
  // Nodes in the tree.
  size_t size() const { return node_->size; }
  bool has_subquery() const { return node_->has_subquery; }

  template <typename T>
  const T* As() const {
    return std::get_if<T>(&node_->payload);
  }
  const Column* AsColumn() const;
  const Value* AsLiteral() const;
  const expr::Application* AsApplication() const;

  // These two are structural, and ignore spans.
  uint64_t hash() const { return node_->hash; }
  bool operator==(const ScalarExpr& other) const;
  template <typename State>
  friend State AbslHashValue(State state, const ScalarExpr& expr) {
    return State::combine(std::move(state), expr.hash());
  }

 private:
  struct Node {
    expr::Payload payload;
    std::vector<ScalarExpr> args;
    DataType type;
    Span span;
    uint64_t hash;
    size_t size;
    bool has_subquery;
  };
  std::shared_ptr<const Node> node_;
};

ScalarExpr MakeColumnRef(const Column& column, Span span = {});
ScalarExpr MakeLiteral(Value value, DataType type, Span span = {});
ScalarExpr MakeBoolean(bool value, Span span = {});
ScalarExpr MakeInteger(Int128 value, Span span = {});
// `otherwise` has the type of `result`, and is NULL by default.
ScalarExpr MakeIf(ScalarExpr condition, ScalarExpr result,
                  std::optional<ScalarExpr> otherwise = {});
ScalarExpr MakeCoalesce(std::vector<ScalarExpr> choices);
// AND or OR of any number of conditions.
ScalarExpr MakeConnective(expr::Connective connective, std::vector<ScalarExpr> conditions,
                          Span span);
// Makes a node of a payload that always gives a BOOLEAN.
ScalarExpr MakeCondition(expr::Payload payload, std::vector<ScalarExpr> args, Span span);
// These two throw a `bind` error if there is no such cast, or no type for the result.
ScalarExpr MakeCast(ScalarExpr operand, DataType target, Span span, bool tries = false);
ScalarExpr MakeApplication(const Function& function, std::vector<ScalarExpr> args, Span span);

// Whether equal values of the type can differ in what holds them, as [0.0] and [-0.0] do, or 1 day
// and 24 hours. The engines see to a plain DOUBLE by themselves.
inline bool NeedsCanonicalForm(DataType type) { return type != kDouble && !EqualMeansSame(type); }
// `expr` in the form in which it can be compared, grouped or sorted.
ScalarExpr AsKey(const ScalarExpr& expr);

std::vector<DataType> TypesOf(std::span<const ScalarExpr> exprs);
// They point into the expressions.
std::vector<Argument> ArgumentsOf(std::span<const ScalarExpr> exprs);
// The argument and result types of a node whose payload is an Application.
Signature SignatureOf(const ScalarExpr& application);

// `expr` over what `rewrite` makes of each of its arguments.
ScalarExpr MapArgs(const ScalarExpr& expr,
                   absl::FunctionRef<ScalarExpr(const ScalarExpr&)> rewrite);

// Whether `test` holds for a column that `expr` reads. Stops at the first.
bool AnyColumn(const ScalarExpr& expr, absl::FunctionRef<bool(const Column&)> test);
void ForEachColumn(const ScalarExpr& expr, absl::FunctionRef<void(const Column&)> visit);
bool ReadsColumns(const ScalarExpr& expr);
bool IsEquality(const ScalarExpr& expr);
bool IsNullSafeEquality(const ScalarExpr& expr);
// The p of `p OR fails(p)`, which is TRUE wherever p fails. Null for anything else.
const ScalarExpr* ScreenedBy(const ScalarExpr& screen);
// The operands of nested ANDs, or else `condition` itself.
std::vector<ScalarExpr> SplitConjuncts(const ScalarExpr& condition);

}  // namespace qe
