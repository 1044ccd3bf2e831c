#include "engine/types/representation.h"

namespace qe {

Representation RepresentationOf(DataType type, Range range) {
  switch (type.kind) {
    case TypeKind::kBoolean: return Representation::kByte;
    case TypeKind::kDouble: return Representation::kDouble;
    case TypeKind::kVarchar: return Representation::kString;
    case TypeKind::kInterval: return Representation::kInt128;
    case TypeKind::kDecimal:
      return kInt64Range.Contains(range) ? Representation::kInt64 : Representation::kInt128;
    case TypeKind::kBigint:
    case TypeKind::kDate:
    case TypeKind::kTimestamp: break;
  }
  return Representation::kInt64;
}

}  // namespace qe
