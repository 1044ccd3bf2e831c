// Which of a join's conjuncts a hash table can answer. Costing and lowering must agree on it.
#pragma once

#include <span>
#include <vector>

#include "engine/plan/model/operator.h"

namespace qe {

struct JoinKeys {
  // left[i] = right[i] is a conjunct, and each side reads only its own input.
  std::vector<ScalarExpr> left;
  std::vector<ScalarExpr> right;
  std::vector<ScalarExpr> residual;
  std::vector<bool> nulls_match;  // For each key.
  bool is_screened = false;       // A pair can match because a key of it fails.
};

// The equality that a hash table could answer the conjunct by: itself, also in its null-safe form,
// or the one that it screens. Null if there is none.
const ScalarExpr* EqualityIn(const ScalarExpr& conjunct);

// The operand that reads only the join's left input, if the other reads only its right one.
std::optional<size_t> LeftOperandOf(const ScalarExpr& equality, const Operator& join);

JoinKeys SplitJoinKeys(const Operator& join);
// The same for any conjuncts over the join's inputs.
JoinKeys SplitJoinKeys(const Operator& join, std::span<const ScalarExpr> conjuncts);

// For a null-aware anti join that hashing alone can answer: its keys, with the two sides of its
// membership as the last. Empty for any other join.
std::optional<JoinKeys> NullAwareKeys(const Operator& join);

}  // namespace qe
