#include "prover/encoding/cells.h"

#include <algorithm>

#include "engine/types/decimal.h"

namespace qe::prover {

Cell If(const Term& condition, const Cell& then, const Cell& otherwise) {
  const Term null = If(condition, then.null, otherwise.null);
  if (then.null.is_true()) return {null, otherwise.value};
  return {null, otherwise.null.is_true() ? then.value : If(condition, then.value, otherwise.value)};
}

Term Identical(const Cell& a, const Cell& b) {
  return Or(And(a.null, b.null), And(Not(a.null), Not(b.null), Equal(a.value, b.value)),
            a.null.ctx().bool_val(z3::eq(a.null, b.null) && z3::eq(a.value, b.value)));
}

Term Identical(z3::context& z3, const Cells& a, const Cells& b) {
  Terms each;
  for (size_t i = 0; i < a.size(); ++i) each.push_back(Identical(a[i], b[i]));
  return All(z3, each);
}

Cell Canonical(Problem& problem, const Cell& cell, DataType type) {
  return {cell.null, problem.codec().Comparable(cell.value, type)};
}

Cells Canonical(Problem& problem, Cells row, std::span<const Column> columns) {
  for (size_t i = 0; i < row.size(); ++i) row[i] = Canonical(problem, row[i], columns[i].type());
  return row;
}

Term SortsBefore(z3::context& z3, std::span<const SortKey> keys, const Cells& a, const Cells& b) {
  Term before = z3.bool_val(false);
  for (size_t i = keys.size(); i-- > 0;) {
    const Term by_null =
        keys[i].nulls_first ? Less(b[i].null, a[i].null) : Less(a[i].null, b[i].null);
    const Term by_value =
        keys[i].descending ? Less(b[i].value, a[i].value) : Less(a[i].value, b[i].value);
    before = Or(by_null, And(Not(a[i].null), Not(b[i].null), by_value),
                And(Identical(a[i], b[i]), before));
  }
  return before;
}

Term Compares(Problem& problem, CompareOp op, const Term& a, DataType a_type, const Term& b,
              DataType b_type) {
  const int scale = std::max(a_type.scale, b_type.scale);
  const Term x = Times(problem.codec().Comparable(a, a_type), PowerOfTen(scale - a_type.scale));
  const Term y = Times(problem.codec().Comparable(b, b_type), PowerOfTen(scale - b_type.scale));
  switch (op) {
    case CompareOp::kEqual: return Equal(x, y);
    case CompareOp::kNotEqual: return Not(Equal(x, y));
    case CompareOp::kLess: return Less(x, y);
    case CompareOp::kLessEqual: return AtMost(x, y);
    case CompareOp::kGreater: return Less(y, x);
    case CompareOp::kGreaterEqual: break;
  }
  return AtMost(y, x);
}

}  // namespace qe::prover
