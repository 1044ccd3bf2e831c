#include "engine/functions/frame_offset.h"

#include <cmath>

#include "engine/types/timestamps.h"

namespace qe {

Value OffsetKey(const Value& key, DataType type, const Value& offset, bool adds) {
  if (key.is_null()) return key;
  const int sign = adds ? 1 : -1;
  if (type == kDouble) {
    return std::isfinite(key.real()) ? Value::Double(key.real() + sign * offset.real()) : key;
  }
  const Value beyond = Value::Integer(adds ? RangeOf(type).max + 1 : RangeOf(type).min - 1);
  if (IsTimestamp(type) || type == kTimeOfDay) {
    const std::optional<int64_t> shifted = Shifted(static_cast<int64_t>(key.integer()), type,
                                                   Interval::Unpack(sign * offset.integer()));
    return shifted ? Value::Integer(*shifted) : beyond;
  }
  Int128 sum = 0;
  return __builtin_add_overflow(key.integer(), sign * offset.integer(), &sum) ? beyond
                                                                              : Value::Integer(sum);
}

bool IsFrameOffset(const Value& offset, DataType type, DataType key) {
  if (offset.is_null()) return false;
  if (IsTimestamp(key) || key == kTimeOfDay) {
    if (type != kInterval) return false;
    const Interval interval = Interval::Unpack(offset.integer());
    return interval.months >= 0 && interval.days >= 0 && interval.nanos >= 0;
  }
  if (!IsNumeric(key) || type.kind != key.kind || type.scale != key.scale) return false;
  return key == kDouble ? offset.real() >= 0 && std::isfinite(offset.real())
                        : offset.integer() >= 0;
}

}  // namespace qe
