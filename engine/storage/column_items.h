// Moves values between arrays and the items of nested values.
#pragma once

#include <string>

#include "engine/storage/flat_column.h"
#include "engine/types/packed.h"

namespace qe {

// The item refers to the array's bytes.
inline Item ItemAt(const void* values, Representation held_as, size_t index, DataType type) {
  return Dispatch(held_as, [&]<typename T>() {
    const T& value = static_cast<const T*>(values)[index];
    if constexpr (IntegerElement<T>) {
      return Item::Integer(value);
    } else if constexpr (std::is_same_v<T, double>) {
      return Item::Double(value);
    } else {
      return IsNested(type) ? Item::Nested(value.view()) : Item::Bytes(value.view());
    }
  });
}

inline Item ItemAt(const FlatColumn& column, size_t row, DataType type) {
  return column.IsNull(row) ? Item() : ItemAt(column.values(), column.representation(), row, type);
}

inline void PushItem(const Item& item, FlatColumn& column) {
  if (item.is_null()) return column.PushNull();
  Dispatch(column.representation(), [&]<typename T>() {
    if constexpr (IntegerElement<T>) {
      column.Push(static_cast<T>(item.integer()));
    } else if constexpr (std::is_same_v<T, double>) {
      column.Push(item.real());
    } else {
      std::string scratch;
      column.Push(StringRef(item.bytes(scratch)));
    }
  });
}

}  // namespace qe
