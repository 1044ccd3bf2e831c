// A tree of inner joins, with the filters and projections among them, taken apart.
//
// Any tree over the same relations keeps the combinations of rows on which every conjunct is TRUE.
#pragma once

#include <optional>
#include <vector>

#include "engine/optimizer/rule.h"

namespace qe {

struct JoinRegion {
  std::vector<OperatorPtr> relations;  // From left to right.
  std::vector<ScalarExpr> conjuncts;   // These may go anywhere.
  // The top operator's conjuncts that can fail. They stay on top, where they meet the same rows.
  std::vector<ScalarExpr> fallible;
  std::vector<ProjectItem> computed;  // The top's columns that no relation has.
  size_t joins_without_keys = 0;      // In the order that the joins were written in.
};

// Whether an operator may be taken apart. Only the region's top operator may be one that can fail.
using MayEnter = absl::FunctionRef<bool(const Operator& op, bool is_top)>;

// Empty unless `top` is an inner join, or a Filter over one.
std::optional<JoinRegion> RegionAt(const OperatorPtr& top, MayEnter may_enter);

// The region that the first input of `op` belongs to. No operator of it is a top, so none may fail.
std::optional<JoinRegion> RegionBelow(const Operator& op, MayEnter may_enter);

// The indexes in `region.relations` of the relations that `expr` reads, in rising order.
std::vector<size_t> RelationsRead(const ScalarExpr& expr, const JoinRegion& region);

// The cheapest joins over the relations, under a Filter with the fallible conjuncts.
struct OrderedRegion {
  OperatorPtr plan;
  size_t joins_without_keys = 0;
};

OrderedRegion OrderRegion(const JoinRegion& region, const CostModel& cost_model, Span span,
                          Order order = Order::kArbitrary);

// Turns `plan`, which outputs the relations' columns, into a plan that outputs those of `top`.
OperatorPtr WithOutputs(const JoinRegion& region, const Operator& top, const OperatorPtr& plan);

// Counts the inner joins in `op` and below it, but not in subplans.
size_t CountInnerJoins(const Operator& op);
// Counts only the inner joins that have no equality to use as a key.
size_t CountCrossProducts(const Operator& op);

// A left, semi or anti join: each of its rows comes from one left row.
bool IsOneSidedJoin(const Operator& op);

// Whether filters, projections, inner joins and the left inputs of one-sided joins lead from `op`
// to an inner join without a key.
bool ReachesCrossProduct(const OperatorPtr& op);

// Whether the columns of `op` that `expr` reads come from one input of each join in it.
bool ReadsOneJoinedTable(const ScalarExpr& expr, const Operator& op);

// `p OR fails(p)`: it cannot fail, and rejects just the rows that p rejects.
ScalarExpr ScreenFor(const ScalarExpr& conjunct);

}  // namespace qe
