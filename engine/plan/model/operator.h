// An operator computes a table. It is a payload over inputs, immutable and shared.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/catalog/schema.h"
#include "engine/functions/aggregate.h"
#include "engine/plan/model/calls.h"
#include "engine/plan/model/scalar_expr.h"

namespace qe {

struct Properties;
class Operator;
using OperatorPtr = std::shared_ptr<const Operator>;

// Conjuncts, which keep a row if all are TRUE. One that is FALSE or NULL masks the others'
// errors, so their order means nothing, and equality ignores it.
struct Predicate {
  std::vector<ScalarExpr> conjuncts;
  bool operator==(const Predicate& other) const;
};

// Defines `output`, or passes it on if `expr` refers to that very column.
struct ProjectItem {
  Column output;
  ScalarExpr expr;

  static ProjectItem PassThrough(const Column& column) { return {column, MakeColumnRef(column)}; }
  bool passes_through() const { return expr.AsColumn() != nullptr && *expr.AsColumn() == output; }
  bool operator==(const ProjectItem&) const = default;
};

struct Scan {
  TableSchemaPtr table;
  std::string binding;
  std::vector<Column> columns;
  std::vector<size_t> ordinals;  // Each column's place in the table.
  bool operator==(const Scan&) const = default;
};

struct Values {
  std::vector<Column> columns;
  std::vector<std::vector<ScalarExpr>> rows;
  bool operator==(const Values&) const = default;
};

// `start`, `start + step` and so on, up to `stop`. No rows if either is NULL.
struct GenerateSeries {
  Column output;  // A BIGINT, or a TIMESTAMP whose step counts microseconds.
  ScalarExpr start;
  ScalarExpr stop;
  int64_t step;  // Not 0.
  bool includes_stop;

  // Throws if the series has too many rows.
  uint64_t CountRows(const Value& first, const Value& last, Span span) const;
  bool operator==(const GenerateSeries&) const = default;
};

struct Filter {
  Predicate predicate;
  bool operator==(const Filter&) const = default;
};

struct Project {
  std::vector<ProjectItem> items;
  bool operator==(const Project&) const = default;
};

enum class JoinKind : uint8_t {
  kInner,
  kLeft,
  kFull,  // The right rows without a match come last.
  kSemi,  // The left rows that have a match.
  kAnti,  // Those that have none.
  // NOT IN: the left rows for which `membership` is FALSE on every match.
  kNullAwareAnti,
};

// Whether the join emits only left columns. It still raises if any pair does.
constexpr bool IsLeftOnly(JoinKind kind) { return kind >= JoinKind::kSemi; }
// Whether a row of that input can be in the result without a match.
constexpr bool EmitsUnmatched(JoinKind kind, size_t side) {
  return side == 1 ? kind == JoinKind::kFull : kind != JoinKind::kInner && kind != JoinKind::kSemi;
}

// For each left row in order, its matches in the right input's order.
struct Join {
  JoinKind kind;
  Predicate predicate;
  std::optional<ScalarExpr> membership;  // left = right, in a kNullAwareAnti.
  bool operator==(const Join&) const = default;
};

// Each input row, beside each row that a subquery gives for it.
struct Lateral {
  ScalarExpr subquery;          // Of the kind kRows.
  std::vector<Column> columns;  // One for each column of the subquery, by position.
  bool keeps_unmatched;

  bool operator==(const Lateral&) const = default;
};

// Each input row, once for each position in its lists, beside their items at that position. A list
// that is shorter than another gives NULLs, and a NULL list is an empty one.
struct Unnest {
  std::vector<ProjectItem> lists;  // Each output has the type of the list's items.
  std::optional<Column> position;  // From 1.
  bool keeps_empty = false;        // A row without items is there once, with NULLs.

  bool operator==(const Unnest&) const = default;
};

// A column that takes its values from one column of each of two inputs.
struct SetItem {
  Column output;
  std::array<ScalarExpr, 2> sources;

  const Column& source(size_t side) const { return *sources[side].AsColumn(); }
  bool operator==(const SetItem&) const = default;
};

enum class SetKind : uint8_t {
  kUnionAll,      // The left rows, then the right ones.
  kIntersectAll,  // The left rows that use up an equal right row, as long as there is one.
  kExceptAll,     // Those that do not.
};

// NULL equals NULL here. The forms without ALL have a Distinct above or below.
struct SetOp {
  SetKind kind;
  std::vector<SetItem> items;

  bool operator==(const SetOp&) const = default;
};

// Gives the rows of its second input. The first runs once before, and each Ref to `name` reads its
// rows. The Withs at the root of a query run before its subqueries, which may read only those
// Withs.
struct With {
  std::string name;

  bool operator==(const With&) const = default;
};

// The rows of its first input, then those of the second again and again, until a round has none.
// A Ref to `name` in there reads the round before.
struct Recursive {
  std::string name;
  std::vector<SetItem> items;
  bool distinct;  // A row that has come before is dropped.

  bool operator==(const Recursive&) const = default;
};

[[noreturn]] void FailRecursingTooLong(Span span);

struct Ref {
  struct Item {
    Column output;
    Column source;  // Of the With's first input, or of the Recursive.

    bool operator==(const Item&) const = default;
  };

  std::string name;
  std::vector<Item> items;
  // Some plan for those rows, to derive and estimate from. Null under a Recursive.
  OperatorPtr definition;

  bool operator==(const Ref& other) const { return name == other.name && items == other.items; }
};

// Groups in order of first appearance. Without keys there is one, even for no rows.
struct Aggregate {
  std::vector<ProjectItem> keys;
  std::vector<AggregateCall> calls;
  bool operator==(const Aggregate&) const = default;
};

// Its input's rows in their order, with one more column for each call.
struct Window {
  std::vector<WindowCall> calls;
  bool operator==(const Window&) const = default;
};

struct Distinct {
  bool operator==(const Distinct&) const = default;
};

// The sort is stable: rows that tie stay in input order.
struct Sort {
  std::vector<SortKey> keys;
  bool operator==(const Sort&) const = default;
};

struct Limit {
  std::optional<uint64_t> count;
  uint64_t offset = 0;

  // How many input rows decide the result.
  uint64_t end() const { return count ? offset + *count : UINT64_MAX; }
  bool operator==(const Limit&) const = default;
};

namespace promql {
struct Node;
}

// One of the operators that only PromQL has; promql/nodes.h lists them.
struct Promql {
  std::shared_ptr<const promql::Node> node;
  std::vector<ScalarExpr> arguments;

  bool operator==(const Promql& other) const;
};

// Only ever the root. Its rows are the optimizer's report on its input, which does not run.
struct Explain {
  Column output;
  bool operator==(const Explain&) const = default;
};

// Stands for a group of equivalent plans. Only the memo holds these.
struct GroupRef {
  uint32_t group;
  std::shared_ptr<const Properties> properties;
  bool operator==(const GroupRef& other) const { return group == other.group; }
};

// What the optimizer may do to the order of an operator's rows.
enum class Order : uint8_t {
  kArbitrary,
  kRequired,  // The query asks for it, by ORDER BY.
  // Pins: something above observes the order in which rows arrive. See properties/order.h.
  kPinnedBySum,
  kPinnedByLimit,
  kPinnedByWindow,
  kPinnedByAggregate,
};

constexpr bool IsPinned(Order order) { return order > Order::kRequired; }

class Operator {
 public:
  using Payload = std::variant<Scan, Values, Filter, Project, Join, Aggregate, Window, Distinct,
                               Sort, Limit, Explain, GroupRef, GenerateSeries, Lateral, SetOp,
                               qe::With, Recursive, Ref, Promql, Unnest>;

  Operator(Payload payload, std::vector<OperatorPtr> inputs, Order order, Span span);

  const Payload& payload() const { return payload_; }
  const std::vector<OperatorPtr>& inputs() const { return inputs_; }
  const OperatorPtr& input(size_t index = 0) const { return inputs_[index]; }
  Order order() const { return order_; }
  Span span() const { return span_; }

  template <typename T>
  const T* As() const {
    return std::get_if<T>(&payload_);
  }

  // Derived on first use, from a valid plan.
  const Properties& properties() const { return *shared_properties(); }
  const std::shared_ptr<const Properties>& shared_properties() const;
  const std::vector<Column>& columns() const;

  // New operators with this one's order and span.
  OperatorPtr With(Payload payload, std::vector<OperatorPtr> inputs) const;
  OperatorPtr WithPayload(Payload payload) const { return With(std::move(payload), inputs_); }
  OperatorPtr WithInputs(std::vector<OperatorPtr> inputs) const;

 private:
  Payload payload_;
  std::vector<OperatorPtr> inputs_;
  Order order_;
  Span span_;
  mutable std::mutex deriving_;
  mutable std::atomic<bool> is_derived_ = false;
  mutable std::shared_ptr<const Properties> properties_;
};

OperatorPtr MakeOperator(Operator::Payload payload, std::vector<OperatorPtr> inputs, Span span,
                         Order order = Order::kArbitrary);

// Tells the language from `op` and its inputs alone, so it is safe on an operator that may be
// invalid.
Language LanguageOf(const Operator& op);

// Visits the operator's own expressions, and not those of its inputs.
void ForEachExpr(const Operator& op, absl::FunctionRef<void(const ScalarExpr&)> visit);
Operator::Payload MapExprs(Operator::Payload payload,
                           absl::FunctionRef<ScalarExpr(const ScalarExpr&)> rewrite);

// `op` over what `rewrite` makes of each input; the same pointer if none changed.
OperatorPtr MapInputs(const OperatorPtr& op,
                      absl::FunctionRef<OperatorPtr(const OperatorPtr&)> rewrite);

// Visits an operator's subplans and inputs before the operator itself.
void ForEachOperator(const Operator& root, absl::FunctionRef<void(const Operator&)> visit);

// These hash and compare plans by structure. Column ids count, and spans do not.
uint64_t HashPlan(const Operator& op);
bool SamePlan(const Operator& a, const Operator& b);

// Whether a LIMIT over `op` reads only the rows that it needs, so that later errors do not count.
// A semi or anti join counts as the filter that it stands for; its right input always runs.
bool IsJoinFreeStream(const Operator& op);

// Whether no rule can change the order of `op`'s columns.
bool FixesColumnOrder(const Operator& op);

// `root` with what `rewrite` makes of the plan below its With operators.
OperatorPtr MapBelowWiths(const OperatorPtr& root,
                          absl::FunctionRef<OperatorPtr(const OperatorPtr&)> rewrite);

// The items of a Project that changes nothing.
std::vector<ProjectItem> PassThrough(std::span<const Column> columns);

// Whether `op` is a Project that computes nothing.
bool OnlyPicksColumns(const Operator& op);

}  // namespace qe
