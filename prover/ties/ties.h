// Finds the places where a query picks among rows, and says of each whether the pick can matter.
//
// It cannot if no two rows tie there, or if the rows that tie agree in all that the rest of the
// query reads of them. So this walks down the plan with the columns that are read above, and at
// each such place asks dependencies.h what the tied rows agree in.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe::prover {

struct Tie {
  const Operator* op;  // A Limit, an Aggregate or a Window.
  Span span;
  std::string clause;  // Such as LIMIT or STRING_AGG.
  bool is_settled = false;
  std::string reason;  // Why it is settled, or else a tie-breaker to add.
};

// The inner ones come first. The plan's proofs must rest on declared facts alone.
std::vector<Tie> FindTies(const Operator& root);

// Where the plan calls random(), or takes a sample.
std::optional<Span> FindRandom(const Operator& root);

// If the call stands for arg_min or arg_max, the key that it picks by. qe gives the smallest value
// of those that tie there, but SQL does not say so.
std::optional<SortKey> KeyOfArgExtreme(const AggregateCall& call);

// Whether the call puts its rows in an order, beside that of any window.
bool HasOwnOrder(const AggregateCall& call);

// The Sort whose order a Limit cuts, or null.
const Operator* SortBelow(const Operator& limit);

}  // namespace qe::prover
