// GROUP BY: its keys and grouping sets, and what expressions mean above it.
#pragma once

#include <vector>

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

class Grouping {
 public:
  // A key's expression, and a name for it.
  using BindKey = absl::FunctionRef<std::pair<ScalarExpr, std::string>(const Expr&)>;

  Grouping(BindContext& context, SelectCalls& calls) : context_(context), calls_(calls) {}

  void Bind(const std::vector<Expr>& group_by, BindKey bind_key);

  bool IsAggregateOutput(const Column& column) const;
  bool IsWindowOutput(const Column& column) const;

  // Removes the calls of UNNEST that the keys depend on from those of the query, and returns them.
  std::vector<UnnestCall> TakeUnnestsOfKeys();

  // Rewrites `expr` to read the Aggregate's outputs in place of its inputs.
  ScalarExpr OverGroups(const ScalarExpr& expr);

  // Builds the Aggregate over `input`. Call it only after the last call of OverGroups.
  OperatorPtr Aggregated(OperatorPtr input, Span span);

 private:
  using Set = std::vector<size_t>;  // Indexes of keys.
  using Sets = std::vector<Set>;

  size_t AddKey(const ScalarExpr& expr, std::string name);
  Sets SetsOf(const Expr& element, BindKey bind_key);
  Sets SetsOfList(std::span<const Expr> elements, BindKey bind_key, Span span);
  ScalarExpr OverGroups(const Column& column, Span span);
  ScalarExpr InSets(absl::FunctionRef<bool(const Set&)> test, Span span) const;
  ScalarExpr ValueOf(const GroupingCall& call, Span span) const;
  OperatorPtr RepeatedForSets(OperatorPtr input, Aggregate& aggregate, Span span);

  BindContext& context_;
  SelectCalls& calls_;
  std::vector<ProjectItem> keys_;
  Sets sets_;
  std::optional<Column> set_number_;  // Set only if there are several grouping sets.
  std::optional<Column> first_row_;
};

}  // namespace qe::sql
