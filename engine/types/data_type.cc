#include "engine/types/data_type.h"

#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/hash.h"
#include "engine/base/limits.h"
#include "engine/types/calendar.h"
#include "engine/types/decimal.h"
#include "engine/types/interval.h"

namespace qe {
namespace {

uint64_t HashDetail(const TypeDetail& detail) {
  uint64_t hash = HashCombine(0, reinterpret_cast<uintptr_t>(detail.zone));
  for (const auto& [name, type] : detail.children) {
    hash =
        HashCombine(HashCombine(hash, HashBytes(name)), reinterpret_cast<uintptr_t>(type.detail));
    hash = HashCombine(hash, static_cast<int>(type.kind) << 16 | type.precision << 8 | type.scale);
  }
  return hash;
}

const TypeDetail* Interned(TypeDetail detail) {
  TypeDetail computed = detail;
  for (StructField& child : computed.children) {
    child.type = child.type.Computed();
    const TypeDetail* below = IsNested(child.type) ? child.type.detail : nullptr;
    detail.depth = std::max(detail.depth, below != nullptr ? below->depth + 1 : 1);
    detail.parts += below != nullptr ? below->parts : 1;
    detail.equal_means_same &= EqualMeansSame(child.type);
  }
  if (detail.depth > kMaxTypeDepth)
    Fail(ErrorCategory::kLimit, std::nullopt, "a type may nest at most {} deep", kMaxTypeDepth);
  if (detail.parts > kMaxTypeParts)
    Fail(ErrorCategory::kLimit, std::nullopt, "a type may have at most {} parts", kMaxTypeParts);
  if (computed.children != detail.children) detail.computed = Interned(std::move(computed));

  // The table is never destroyed, since other static objects may hold types.
  static std::mutex mutex;
  static auto& known = *new std::unordered_multimap<uint64_t, TypeDetail>;
  const uint64_t hash = HashDetail(detail);
  const std::scoped_lock lock(mutex);
  for (auto [similar, end] = known.equal_range(hash); similar != end; ++similar) {
    if (similar->second.zone == detail.zone && similar->second.children == detail.children)
      return &similar->second;
  }
  TypeDetail& added = known.emplace(hash, std::move(detail))->second;
  if (added.computed == nullptr) added.computed = &added;
  return &added;
}

}  // namespace

DataType DataType::Decimal(int precision, int scale) {
  return {TypeKind::kDecimal, static_cast<uint8_t>(std::clamp(precision, 1, kMaxPrecision)),
          static_cast<uint8_t>(scale)};
}

DataType DataType::List(DataType element) {
  return {.kind = TypeKind::kList, .detail = Interned({{{"", element}}})};
}

DataType DataType::Struct(std::vector<StructField> fields) {
  return {.kind = TypeKind::kStruct, .detail = Interned({std::move(fields)})};
}

DataType DataType::Map(DataType key, DataType value) {
  return {.kind = TypeKind::kMap, .detail = List(Struct({{"key", key}, {"value", value}})).detail};
}

DataType DataType::InZone(const TimeZone* zone) const {
  return {.kind = kind, .detail = zone != nullptr ? Interned({.zone = zone}) : nullptr};
}

DataType MapLeafTypes(DataType type, absl::FunctionRef<DataType(DataType)> rewrite) {
  if (!IsNested(type)) return rewrite(type);
  std::vector<StructField> children = type.detail->children;
  for (StructField& child : children) child.type = MapLeafTypes(child.type, rewrite);
  if (children == type.detail->children) return type;
  return {.kind = type.kind, .detail = Interned({std::move(children)})};
}

Range RangeOf(DataType type) {
  switch (type.kind) {
    case TypeKind::kBoolean: return {0, 1};
    case TypeKind::kBigint: {
      if (type.is_unsigned) return {0, (Int128{1} << type.narrow_bits) - 1};
      const Int128 half = Int128{1} << ((type.narrow_bits == 0 ? 64 : type.narrow_bits) - 1);
      return {-half, half - 1};
    }
    case TypeKind::kDecimal:
      if (type.is_unsigned) return {0, UINT64_MAX};
      return {1 - PowerOfTen(type.precision), PowerOfTen(type.precision) - 1};
    case TypeKind::kVarchar:
    case TypeKind::kBlob:
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap: return {0, kMaxStringBytes};
    case TypeKind::kUuid: return {0, kUuidBytes};
    case TypeKind::kDate: return kDateRange;
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampTz: return kTimestampRange;
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTzNs: return kNanoTimestampRange;
    case TypeKind::kTime: return {0, kNanosPerDay - 1};
    case TypeKind::kInterval: return kIntervalRange;
    case TypeKind::kNull:
    case TypeKind::kDouble: break;
  }
  return {};
}

}  // namespace qe
