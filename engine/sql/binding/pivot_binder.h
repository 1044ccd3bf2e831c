// Binds PIVOT, which turns the values of its keys into columns.
//
//   PIVOT sales ON year USING SUM(amount) GROUP BY region
//
// One Aggregate computes the sums by region and year. A second, by region, puts each sum into its
// year's column. Where the query does not list the years, the binder runs a plan to find them. The
// bound plan then fails on any other year, so that it cannot drop rows if it meets other data.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

Relation BindPivot(const Pivot& pivot, const TableRef& table, Span span, BindContext& context,
                   Scope::Enclosing enclosing);

}  // namespace qe::sql
