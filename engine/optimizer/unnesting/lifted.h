// A correlated plan in a form that a join can use, and the steps that change that form. lifter.h
// defines the terms: outer row, outer keys, domain and copies.
//
// `SELECT v FROM b WHERE b.k = a.k` is lifted to the plan `SELECT v, b.k FROM b` and the conjunct
// `b.k = a.k`. The column b.k is carried: the original did not output it, but every operator up to
// the join must now pass it on, so that the conjunct can read it.
#pragma once

#include <vector>

#include "engine/optimizer/unnesting/outer_rows.h"

namespace qe {

// For any outer row, the original subplan gives the rows of `plan` that pass `conjuncts`, in the
// same order.
struct Lifted {
  OperatorPtr plan;  // Reads no outer row. It has the original's columns, and maybe more.
  std::vector<ScalarExpr> conjuncts;  // None can fail.
  // If not empty, `plan` has a copy of each outer key, and the conjuncts only match those up.
  std::vector<Column> copies;

  bool has_copies() const { return !copies.empty(); }
  // The columns of `plan` that the conjuncts read.
  std::vector<Column> Carried() const;
  // `items`, and one more for each carried column that they lack.
  std::vector<ProjectItem> Carrying(std::vector<ProjectItem> items) const;
};

// Gives a plan the outer keys to compute with, by joining it with their domain.
class KeyCopier {
 public:
  KeyCopier(OuterRows& outer, RuleContext& context) : outer_(outer), context_(context) {}

  // Adds the conjuncts that match each outer key with its copy among the columns of `plan`.
  Lifted Matched(OperatorPtr plan, std::vector<Column> copies) const;
  Lifted Domain();

  // Joins `rows` with the domain, unless they have copies already. That drops the rows that no
  // outer row selects.
  Lifted WithCopies(Lifted rows);
  // Prepares `rows` for grouping by the carried columns: of the rows that agree in those columns,
  // an outer row then selects all or none.
  Lifted Partitioned(Lifted rows);

  // Rewrites `expr` to read the copies of `rows` in place of the outer row.
  ScalarExpr OverCopies(const ScalarExpr& expr, const Lifted& rows);
  std::vector<ScalarExpr> OverCopies(std::vector<ScalarExpr> exprs, const Lifted& rows);

  // False once a copy is used in a way that could tell it from the key that it equals.
  bool is_exact() const { return is_exact_; }

 private:
  bool FewPartitionsAreAsked(const Lifted& rows) const;

  OuterRows& outer_;
  RuleContext& context_;
  bool is_exact_ = true;
};

}  // namespace qe
