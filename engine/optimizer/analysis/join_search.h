// The conjuncts beyond its keys by which a join can search for a left row's matches.
//
//   l.t BETWEEN r.lo AND r.hi      two bounds, which sorted rows can answer
//   l.x = r.x OR l.y = r.y         two arms, each of which a hash table can answer
//
// A search only narrows down the pairs. The join still tests the conjunct on those that it finds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/optimizer/analysis/disjunction.h"
#include "engine/plan/model/operator.h"
#include "engine/plan/properties/join_keys.h"

namespace qe {

// To test a left row with so many right rows takes no longer than to search them.
inline constexpr size_t kFewestIndexedRows = 24;

// Every matching pair has `right op left + offset`. For DECIMALs the offset counts units of their
// last digit.
struct JoinBound {
  ScalarExpr right;
  CompareOp op;  // An inequality.
  ScalarExpr left;
  int64_t offset = 0;
  bool nulls_pass = false;  // A pair with a NULL on either side may match too.
};

std::vector<JoinBound> JoinBoundsOf(const ScalarExpr& conjunct, const Operator& join);

// The input that has x, if the conjuncts include `begin <= x` and `end IS NULL OR end > x`, or
// their like. Such periods mostly follow each other, so that x lies in one. An ASOF JOIN has this
// form.
std::optional<size_t> SideWithinPeriods(const Operator& join);

// The arms of an OR, or of an IN list that has columns. None for anything else, or if they are
// many.
Arms HashableArmsOf(const ScalarExpr& conjunct);
// The keys of each arm. There are none unless every arm has a key, and the conjunct cannot fail.
std::vector<JoinKeys> KeysOfArms(const ScalarExpr& conjunct, const Operator& join);

// Whether the conjunct has bounds, or arms with keys.
bool IsSearchable(const ScalarExpr& conjunct, const Operator& join);
// Whether the join has keys, or an OR whose arms do.
bool CanHash(const Operator& join);

}  // namespace qe
