// A correlated plan in a form that a join can use, and the steps that change that form.
#pragma once

#include <vector>

#include "engine/optimizer/unnesting/outer_rows.h"

namespace qe {

// For an outer row, the original gives the rows of `plan` that pass `conjuncts`, in their order.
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

  // `plan`, whose columns `copies` say which outer rows each of its rows is for.
  Lifted Matched(OperatorPtr plan, std::vector<Column> copies) const;
  Lifted Domain();

  // The same rows, with copies. It has none left that no outer row asks for.
  Lifted WithCopies(Lifted rows);
  // The same rows, such that an outer row gets all that agree in the carried columns, or none.
  Lifted Partitioned(Lifted rows);

  // With the copies of `rows` in place of the outer row.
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
