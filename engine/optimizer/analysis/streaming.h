// A LIMIT over a join-free stream reads only a prefix of it. A rule that makes or breaks such a
// stream changes which rows are read, and so which errors count.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe {

// Returns the Limit that reads a prefix of `op`'s input on that `side`, or null. `limit` is the one
// that reads a prefix of `op` itself, or null.
const Operator* LimitOverInput(const Operator& op, size_t side, const Operator* limit);

// Whether `limit` may stop before a row that would raise.
bool MayStopBeforeError(const Operator& limit);

}  // namespace qe
