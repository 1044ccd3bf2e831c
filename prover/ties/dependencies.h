// Which columns of an operator's rows follow from which others.
//
// Rows that tie under `ORDER BY o.cid` also agree in `c.name`, if they come from a join on
// `o.cid = c.id` and that is a key. So it does not matter which of them `SELECT c.name` takes.
#pragma once

#include "engine/plan/model/column_set.h"

namespace qe::prover {

// What all rows agree in that agree in some given expressions. NULLs count as equal.
class Agreement {
 public:
  Agreement(const Operator& rows, std::vector<ScalarExpr> given);

  // Whether the values compare equal. They may still be 0.0 and -0.0.
  bool HasEqual(const Column& column) const { return equal_.contains(column.id()); }
  bool HasSame(const Column& column) const { return same_.contains(column.id()); }
  bool HasEqual(const ScalarExpr& expr) const;
  bool HasSame(const ScalarExpr& expr) const;

  // The columns of a key among those that they agree in, if there is one. Then no two rows tie.
  const std::optional<std::vector<Column>>& key() const { return key_; }

 private:
  std::vector<ScalarExpr> given_;
  ColumnSet equal_;
  ColumnSet same_;
  std::optional<std::vector<Column>> key_;
};

// Keys of the operator's rows. They may be of columns that a projection has since dropped.
std::vector<std::vector<Column>> KeysOfRows(const Operator& op);

// The column that `expr` is, or is the canonical form of. Null if there is none.
const Column* ColumnUpToEquality(const ScalarExpr& expr);

}  // namespace qe::prover
