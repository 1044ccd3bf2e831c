// The rows of an operator, on a database that the solver has yet to choose.
//
// A relation has a fixed number of slots, each of which may hold a row. A table of up to two rows
// has two, and its join with another such table has four, one for each pair. A filter keeps the
// slots, and only narrows the condition under which each is present.
//
// A sort moves nothing either. It changes which slot comes before which, and that becomes a term
// only if a LIMIT, a window or an ordered aggregate asks.
#pragma once

#include <functional>

#include "prover/encoding/cells.h"

namespace qe::prover {

struct Slot {
  Term present;
  Cells cells;  // In the order of the operator's columns.
  // Whether an error is raised when the stream gets this far. If so, the rest means nothing.
  Term raises;
};

// Whether one slot comes before another. It is a total order, also of the slots that are absent.
using Precedes = std::function<Term(size_t, size_t)>;

Precedes InSlotOrder(z3::context& z3);
// `precedes` is called once for each pair, and only with the smaller index first.
Precedes Remembered(z3::context& z3, Precedes precedes);
// Sorts stably. `values` has the canonical keys of each slot.
Precedes SortedBy(z3::context& z3, std::vector<SortKey> keys, std::vector<Cells> values,
                  Precedes input);

struct Relation {
  std::vector<Slot> slots;
  Precedes precedes;
  Term fails_first;  // Whether an error is raised before the first row.

  static Relation Empty(z3::context& z3) { return {{}, InSlotOrder(z3), z3.bool_val(false)}; }

  z3::context& z3() const { return fails_first.ctx(); }
  Terms Presences() const;
  // Whether reading all of it raises an error.
  Term Fails() const;
  // How many rows come before that slot.
  Term PlaceOf(size_t slot) const;
};

// The rows of each part in turn. `precedes` orders the parts, whose `fails_first` is left to the
// caller.
Relation Concatenated(z3::context& z3, const std::vector<Relation>& parts, Precedes precedes);

}  // namespace qe::prover
