// Lifts a LIMIT or an aggregate over rows that an inequality with the outer row selects.
//
// The domain would pair each outer row with all the rows that pass, which is quadratic. But sorted
// by the inequality's inner side, those rows are a prefix or a suffix. So one Window can do the
// work for every threshold, and each outer row then joins with the row at which its threshold
// falls:
//
//   SELECT price FROM p WHERE p.t <= o.t ORDER BY p.t DESC LIMIT 1
//     plan        SELECT price, t, LAG(t) OVER (ORDER BY t DESC) AS later FROM p
//     conjuncts   t <= o.t AND (later IS NULL OR later > o.t)
//
//   SELECT MIN(price) FROM p WHERE p.t <= o.t
//     plan        SELECT MIN(price) OVER w, t, LEAD(t) OVER w AS later FROM p
//                 WINDOW w AS (ORDER BY t)
//     conjuncts   the same
//
// Equalities with the outer row partition the window.
#pragma once

#include <optional>
#include <span>

#include "engine/optimizer/unnesting/lifted.h"
#include "engine/plan/model/operator.h"

namespace qe {

// Each is empty unless `rows` have one inequality, and otherwise only equalities.

// `rows` are the lifted input of the Sort below `limit`, and `order` its keys. The first of those
// must be what the inequality compares, and a second one may bound it at the far end.
std::optional<Lifted> LiftLimitByThreshold(const Operator& limit, Lifted rows,
                                           std::span<const SortKey> order, ColumnMint& mint);
// `rows` are the lifted input of `aggregate`, which must have no keys. As Lifter::LiftGroups does,
// it gives no row for an outer row that selects none.
std::optional<Lifted> LiftAggregateByThreshold(const Operator& aggregate, Lifted rows,
                                               ColumnMint& mint);

}  // namespace qe
