#include "engine/types/representation.h"

namespace qe {

Representation RepresentationOf(DataType type, Range range) {
  switch (TraitsOf(type.kind).storage) {
    case Storage::kDouble: return Representation::kDouble;
    case Storage::kBytes: return Representation::kString;
    case Storage::kInteger: break;
  }
  if (type == kBoolean) return Representation::kByte;
  const bool is_wide =
      type == kInterval || (type.kind == TypeKind::kDecimal && !kInt64Range.Contains(range));
  return is_wide ? Representation::kInt128 : Representation::kInt64;
}

}  // namespace qe
