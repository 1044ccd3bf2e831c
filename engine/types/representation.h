// The C++ types that arrays of values have.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "engine/types/string_ref.h"
#include "engine/types/value.h"

namespace qe {

enum class Representation : uint8_t { kByte, kInt64, kInt128, kDouble, kString };

// How values of `type` within `range` are held. Only a DECIMAL has a choice.
Representation RepresentationOf(DataType type, Range range);
inline Representation RepresentationOf(DataType type) {
  return RepresentationOf(type, RangeOf(type));
}

// Calls visitor.operator()<T>() with the representation's C++ type.
template <typename Visitor>
decltype(auto) Dispatch(Representation representation, Visitor&& visitor) {
  switch (representation) {
    case Representation::kByte: return visitor.template operator()<uint8_t>();
    case Representation::kInt64: return visitor.template operator()<int64_t>();
    case Representation::kInt128: return visitor.template operator()<Int128>();
    case Representation::kDouble: return visitor.template operator()<double>();
    case Representation::kString: break;
  }
  return visitor.template operator()<StringRef>();
}

template <typename T>
inline constexpr Representation kRepresentationOf =
    std::is_same_v<T, uint8_t>   ? Representation::kByte
    : std::is_same_v<T, int64_t> ? Representation::kInt64
    : std::is_same_v<T, Int128>  ? Representation::kInt128
    : std::is_same_v<T, double>  ? Representation::kDouble
                                 : Representation::kString;

template <typename T>
concept IntegerElement = !std::is_same_v<T, double> && !std::is_same_v<T, StringRef>;

inline size_t SizeOf(Representation representation) {
  return Dispatch(representation, []<typename T>() { return sizeof(T); });
}

template <typename T>
Value ToValue(const T& element) {
  if constexpr (IntegerElement<T>) {
    return Value::Integer(element);
  } else if constexpr (std::is_same_v<T, double>) {
    return Value::Double(element);
  } else {
    return Value::String(std::string(element.view()));
  }
}

// A long string refers to `value`'s bytes.
template <typename T>
T FromValue(const Value& value) {
  if constexpr (IntegerElement<T>) {
    return static_cast<T>(value.integer());
  } else if constexpr (std::is_same_v<T, double>) {
    return value.real();
  } else {
    return StringRef(value.string());
  }
}

// Returns a form of `element` that C++'s comparison operators order as SQL does.
template <typename T>
decltype(auto) Ordered(const T& element) {
  if constexpr (std::is_same_v<T, double>) {
    return OrderedBits(element);
  } else {
    return (element);
  }
}

}  // namespace qe
