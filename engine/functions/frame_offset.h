// Where a RANGE frame's `n PRECEDING` or `n FOLLOWING` lies.
#pragma once

#include "engine/types/value.h"

namespace qe {

// `key` plus or minus `offset`, which is an INTERVAL for a TIMESTAMP and otherwise of the key's
// kind and scale. It never fails: a result that the type cannot hold is only ever compared with
// keys, and lies beyond them all.
Value OffsetKey(const Value& key, DataType type, const Value& offset, bool adds);

// Whether OffsetKey takes that offset for keys of that type. It must not be NULL or negative.
bool IsFrameOffset(const Value& offset, DataType type, DataType key);

}  // namespace qe
