#include "engine/vectorized/item_vectors.h"

#include <algorithm>

namespace qe::vectorized {

Item ItemAt(const Vector& vector, DataType type, size_t row) {
  if (vector.IsNull(row)) return {};
  return Dispatch(vector.representation, [&]<typename T>() {
    const T& element = vector.as<T>()[vector.constant ? 0 : row];
    if constexpr (IntegerElement<T>) {
      return Item::Integer(element);
    } else if constexpr (std::is_same_v<T, double>) {
      return Item::Double(element);
    } else {
      return IsNested(type) ? Item::Nested(element.view()) : Item::Bytes(element.view());
    }
  });
}

Vector VectorOfItems(std::span<const Item> items, Representation representation, Arena& arena) {
  Vector vector{representation};
  if (std::ranges::any_of(items, &Item::is_null)) {
    auto* nulls = arena.Allocate<uint8_t>(items.size());
    std::ranges::transform(items, nulls, &Item::is_null);
    vector.nulls = nulls;
  }
  std::string scratch;
  Dispatch(representation, [&]<typename T>() {
    T* values = arena.Allocate<T>(items.size());
    std::ranges::transform(items, values, [&](const Item& item) {
      if constexpr (IntegerElement<T>) {
        return static_cast<T>(item.integer());
      } else if constexpr (std::is_same_v<T, double>) {
        return item.real();
      } else {
        const std::string_view bytes = item.bytes(scratch);
        return StringRef(bytes.data() == scratch.data() ? arena.Copy(bytes) : bytes);
      }
    });
    vector.values = values;
  });
  return vector;
}

Vector ExtendedBatch::Load(ColumnId column, Selection selection) const {
  const auto added = std::ranges::find(added_, column, &std::pair<ColumnId, Vector>::first);
  return added != added_.end() ? Gathered(added->second, selection, arena())
                               : input_.Gather(column, selection);
}

}  // namespace qe::vectorized
