// Resolves an expression's names and gives every node its type.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plan/subplan.h"
#include "engine/sql/context.h"

namespace qe::sql {

// GROUPING(a, b), until the grouping sets are known.
struct GroupingCall {
  Column output;
  std::vector<ScalarExpr> keys;
};

// What one SELECT's expressions need computed below them. Each call is here once, and the
// expressions refer to its output.
struct Block {
  const Select& select;
  std::vector<AggregateCall> aggregates;
  std::map<uint64_t, std::vector<size_t>> aggregates_by_argument;  // By its hash.
  std::vector<GroupingCall> groupings;
  std::vector<WindowCall> windows;
  std::optional<Column> row_number;  // For random().

  // Under grouping sets, a key stands only for what the query wrote, and not for an equal cast or
  // test that the binder added. These go by identity.
  void NoteWritten(const ScalarExpr& expr) {
    if (!select.group_by.empty()) written.try_emplace(&expr.payload(), expr);
  }
  bool IsWritten(const ScalarExpr& expr) const { return written.contains(&expr.payload()); }
  std::map<const expr::Payload*, ScalarExpr> written;
};

// Where an expression stands.
struct Clause {
  std::string_view name;
  Block* block = nullptr;
  bool takes_aggregates = false;
  bool takes_windows = false;
  bool sees_aliases = false;  // A name that is no column may be one of the select list's.
  bool has_one_row = false;
  std::span<const ScalarExpr> arguments;  // In a macro, $1 and so on.
};

// NULLs are the largest values unless the item says otherwise.
inline SortKey SortKeyOf(const OrderItem& item, ScalarExpr key) {
  return {std::move(key), item.descending, item.nulls_first.value_or(item.descending)};
}

class ExprBinder {
 public:
  ExprBinder(const Scope& scope, BindContext& context, Clause clause)
      : scope_(scope), context_(context), clause_(clause) {}

  ScalarExpr Bind(const Expr& expr) const;
  // With its ANDs flattened into conjuncts.
  Predicate BindPredicate(const Expr& expr) const;
  // A literal. `what` names its place for the error.
  ScalarExpr BindConstant(const Expr& expr, std::string_view what) const;
  // Empty for NULL.
  std::optional<int64_t> BindInteger(const Expr& expr, std::string_view what) const;
  // The expression `sql`, with `arguments` for its parameters and `span` for its every node.
  ScalarExpr Expand(std::string_view sql, const std::vector<ScalarExpr>& arguments,
                    Span span) const;

  // The expression as SQL, with columns spelled as they were declared: its name in a result.
  std::string Spell(const Expr& expr) const;
  static bool NeedsWindow(const std::string& name);

 private:
  ExprBinder In(Clause clause) const { return {scope_, context_, clause}; }
  ScalarExpr BindNode(const Expr& expr) const;
  std::vector<ScalarExpr> BindEach(std::span<const Expr> exprs) const;
  std::vector<SortKey> BindOrder(const std::vector<OrderItem>& items) const;
  const SelectItem* FindAlias(const Expr& reference) const;
  ScalarExpr BindColumn(const Expr& expr) const;
  ScalarExpr BindParameter(const Expr& expr) const;
  ScalarExpr BindInfix(const Expr& expr) const;
  ScalarExpr BindLike(const Expr& expr) const;
  ScalarExpr BindCase(const Expr& expr) const;
  ScalarExpr BindNot(const Expr& expr) const;

  // call_binder.cc
  ScalarExpr BindCall(const Expr& expr) const;
  ScalarExpr BindScalarCall(const std::string& name, const Expr& expr) const;
  ScalarExpr BindRandom(const Expr& expr) const;
  ScalarExpr BindConcat(std::vector<ScalarExpr> args, bool has_separator, Span span) const;

  // aggregate_binder.cc
  static bool IsAggregate(const std::string& name);
  AggregateCall BindAggregateCall(const std::string& name, const Expr& expr) const;
  ScalarExpr BindAggregate(const std::string& name, const Expr& expr) const;
  ScalarExpr BindGrouping(const Expr& expr) const;

  // window_binder.cc
  class WindowBinder;
  ScalarExpr BindWindow(const std::string& name, const Expr& expr) const;

  // subquery_binder.cc
  ScalarExpr BindSubquery(const Expr& expr, SubqueryKind kind, bool negated,
                          CompareOp op = CompareOp::kEqual) const;

  const Scope& scope_;
  BindContext& context_;
  Clause clause_;
};

// Throws unless the call has from `least` to `most` arguments.
void RequireArguments(const Expr& call, size_t least, size_t most);

}  // namespace qe::sql
