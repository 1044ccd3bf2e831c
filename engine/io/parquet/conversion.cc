#include "engine/io/parquet/conversion.h"

#include <algorithm>
#include <unordered_map>

#include "engine/base/text.h"
#include "engine/types/calendar.h"
#include "engine/types/decimal.h"
#include "engine/types/map_keys.h"
#include "engine/types/value_text.h"

namespace qe::parquet {
namespace {

bool IsExactNumber(DataType type) { return IsNumeric(type) && type != kDouble; }

// A decimal of up to 15 digits survives a double, and so does each power of ten up to this one. So
// one division gives the nearest double, as parsing would.
constexpr int kDigitsOfDouble = 15;

}  // namespace

Conversion::Conversion(DataType from, DataType to, bool is_exact)
    : from_(from), to_(to), is_exact_(is_exact) {
  if (from == to && IsHeldAsInteger(to)) {
    factor_ = 1;
  } else if (IsExactNumber(from) && IsExactNumber(to) && from.scale <= to.scale) {
    factor_ = PowerOfTen(to.scale - from.scale);
  } else if (IsTimestamp(to) && (IsZoned(from) || to.zone() == nullptr)) {
    const int64_t per_micro = CountsNanoseconds(to) ? kNanosPerMicro : 1;
    if (from == kDate) factor_ = Int128{kMicrosPerDay} * per_micro;
    if (IsTimestamp(from) && !CountsNanoseconds(from)) factor_ = per_micro;
    if (IsTimestamp(from) && CountsNanoseconds(from) && CountsNanoseconds(to)) factor_ = 1;
  } else if (from != to && from.kind == to.kind && to.kind == TypeKind::kStruct) {
    MatchFields();
  } else if (from != to && from.kind == to.kind && IsNested(to)) {
    parts_.emplace_back(from.element(), to.element(), is_exact);
  }
}

// Names that are spelled just so choose first, since a struct may have both `a` and `A`.
void Conversion::MatchFields() {
  const std::span<const StructField> given = from_.fields();
  std::unordered_map<std::string_view, size_t> unclaimed;
  for (size_t i = 0; i < given.size(); ++i) unclaimed.emplace(given[i].name, i);
  for (const StructField& field : to_.fields()) {
    const auto same = unclaimed.extract(field.name);
    sources_.push_back(same ? std::optional(same.mapped()) : std::nullopt);
  }
  for (size_t i = 0; i < given.size(); ++i) {
    if (unclaimed.contains(given[i].name)) dropped_.push_back(i);
  }
  for (size_t i = 0; i < sources_.size(); ++i) {
    const StructField& field = to_.fields()[i];
    std::optional<size_t>& source = sources_[i];
    const auto is_alike = [&](size_t other) {
      return EqualsIgnoringCase(given[other].name, field.name);
    };
    const auto alike = source ? dropped_.end() : std::ranges::find_if(dropped_, is_alike);
    if (alike != dropped_.end()) {
      source = *alike;
      dropped_.erase(alike);
    }
    parts_.emplace_back(source ? given[*source].type : field.type, field.type, is_exact_);
  }
}

bool Conversion::Pack(const Item& item, Packer& out) const {
  if (item.is_null() || from_ == to_) {
    out.Add(item);
    return true;
  }
  const std::optional<Value> converted = Converted(item.ToValue());
  if (converted) out.Add(Item::Of(*converted, to_));
  return converted.has_value();
}

bool Conversion::PackParts(const Item& nested, Packer& out) const {
  const std::vector<Item> items = Items(nested).ToVector();
  if (to_.kind != TypeKind::kStruct) {
    return std::ranges::all_of(items,
                               [&](const Item& item) { return parts_[0].Pack(item, out); }) &&
           (to_.kind != TypeKind::kMap || !FindFaultOfKeys(out.packed(), to_));
  }
  for (size_t i = 0; i < parts_.size(); ++i) {
    const std::optional<size_t> source = sources_[i];
    if (!parts_[i].Pack(source ? items[*source] : Item(), out)) return false;
  }
  return !is_exact_ || std::ranges::all_of(dropped_, [&](size_t i) { return items[i].is_null(); });
}

std::optional<Value> Conversion::Converted(const Value& value) const {
  if (!parts_.empty()) {
    Packer packer;
    if (!PackParts(Item::Of(value, from_), packer)) return std::nullopt;
    return Value::String(std::move(packer).Take());
  }
  if ((from_ == kVarchar || from_ == kUuid) && to_ == kBlob) return value;
  if (from_ == kBlob && to_ == kUuid && value.string().size() == kUuidBytes) return value;
  if (from_ == kBlob && to_ == kVarchar)
    return FindInvalidUtf8(value.string()) ? std::nullopt : std::optional(value);
  if (factor_) {
    Int128 product = 0;
    if (__builtin_mul_overflow(value.integer(), *factor_, &product) ||
        !RangeOf(to_).Contains(product))
      return std::nullopt;
    return Value::Integer(product);
  }
  if (IsExactNumber(from_) && to_ == kDouble && from_.scale <= kDigitsOfDouble &&
      Range{-PowerOfTen(kDigitsOfDouble), PowerOfTen(kDigitsOfDouble)}.Contains(value.integer())) {
    return Value::Double(static_cast<double>(static_cast<int64_t>(value.integer())) /
                         static_cast<double>(static_cast<int64_t>(PowerOfTen(from_.scale))));
  }
  std::optional<Value> converted = ParseValue(FormatValue(value, from_), to_);
  // A whole DOUBLE prints with a point, which the text of a BIGINT may not have.
  const DataType back =
      from_ == kBigint && to_ == kDouble ? DataType::Decimal(kMaxPrecision, 0) : from_;
  if (converted && is_exact_ && ParseValue(FormatValue(*converted, to_), back) != value)
    return std::nullopt;
  return converted;
}

const void* Conversion::Apply(const void* values, Representation held_as, size_t count,
                              Representation as, Arena& arena) const {
  if (from_ == to_ && held_as == as) return values;
  const auto value_at = [&](size_t index) {
    return Dispatch(held_as,
                    [&]<typename T>() { return ToValue(static_cast<const T*>(values)[index]); });
  };
  const auto refusal = [&](size_t index) {
    return UnconvertedValue{index, FormatValue(value_at(index), from_)};
  };
  return Dispatch(as, [&]<typename To>() -> const void* {
    if constexpr (IntegerElement<To>) {
      if (factor_) {
        const Int128 factor = *factor_;
        const Range fitting{RangeOf(to_).min / factor, RangeOf(to_).max / factor};
        const auto scale = [&]<typename From>(const From* integers) -> const void* {
          for (size_t i = 0; i < count; ++i) {
            if (!fitting.Contains(integers[i])) throw refusal(i);
          }
          if (factor == 1 && held_as == as) return values;
          To* scaled = arena.Allocate<To>(count);
          for (size_t i = 0; i < count; ++i) scaled[i] = static_cast<To>(integers[i] * factor);
          return scaled;
        };
        return held_as == Representation::kInt64 ? scale(static_cast<const int64_t*>(values))
                                                 : scale(static_cast<const Int128*>(values));
      }
    }
    To* results = arena.Allocate<To>(count);
    for (size_t i = 0; i < count; ++i) {
      const std::optional<Value> converted = Converted(value_at(i));
      if (!converted) throw refusal(i);
      if constexpr (std::is_same_v<To, StringRef>) {
        results[i] = StringRef(arena.Copy(converted->string()));
      } else {
        results[i] = FromValue<To>(*converted);
      }
    }
    return results;
  });
}

ColumnBounds Conversion::Apply(const ColumnBounds& bounds) const {
  if (from_ == to_ || bounds.min.is_null()) return bounds;
  // Other conversions need not keep the order: 9 is below 10, but '9' is above '10'.
  if (!factor_ && !(IsNumeric(from_) && IsNumeric(to_))) return {bounds.nulls};
  const std::optional<Value> min = Converted(bounds.min);
  const std::optional<Value> max = Converted(bounds.max);
  return min && max ? ColumnBounds{bounds.nulls, *min, *max} : ColumnBounds{bounds.nulls};
}

}  // namespace qe::parquet
