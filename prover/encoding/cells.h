// When two cells are the same, and which comes first. The oracle's ordering.h, for terms.
#pragma once

#include <span>

#include "prover/encoding/problem.h"

#include "engine/plan/model/calls.h"

namespace qe::prover {

Cell If(const Term& condition, const Cell& then, const Cell& otherwise);

// NULL is identical to NULL, and -0.0 is not to 0.0.
Term Identical(const Cell& a, const Cell& b);
Term Identical(z3::context& z3, const Cells& a, const Cells& b);

// Values that compare equal have identical canonical forms.
Cell Canonical(Problem& problem, const Cell& cell, DataType type);
Cells Canonical(Problem& problem, Cells row, std::span<const Column> columns);

// `a` and `b` hold the canonical values of the keys.
Term SortsBefore(z3::context& z3, std::span<const SortKey> keys, const Cells& a, const Cells& b);

// The two values are not NULL. Their types have one kind; DECIMALs may differ in scale.
Term Compares(Problem& problem, CompareOp op, const Term& a, DataType a_type, const Term& b,
              DataType b_type);

}  // namespace qe::prover
