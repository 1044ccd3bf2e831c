#include "engine/storage/flat_column.h"

#include <algorithm>
#include <cstring>

#include "engine/base/error.h"

namespace qe {

Value FlatColumn::At(size_t row) const {
  if (IsNull(row)) return {};
  return Dispatch(representation_, [&]<typename T>() { return ToValue(values<T>()[row]); });
}

void FlatColumn::PushNull() {
  static constexpr Int128 kZeros = 0;  // As wide as any element, and an empty string too.
  static constexpr uint8_t kNull = 1;
  AppendBytes(&kZeros, &kNull, 1);
}

void FlatColumn::PushValue(const Value& value) {
  if (value.is_null()) return PushNull();
  Dispatch(representation_, [&]<typename T>() { Push(FromValue<T>(value)); });
}

void FlatColumn::Append(const void* values, const uint8_t* nulls, size_t count) {
  AppendBytes(values, nulls, count);
  if (representation_ != Representation::kString) return;
  auto* strings = values_.as<StringRef>();
  constexpr size_t kAhead = 16;
  for (size_t row = size_ - count; row < size_; ++row) {
    __builtin_prefetch(
        std::bit_cast<const char*>(strings[std::min(row + kAhead, size_ - 1)].tail()));
    strings[row] = Owned(strings[row]);
  }
}

FlatColumn FlatColumn::Unfilled(Representation representation, size_t rows, bool nullable) {
  FlatColumn column(representation);
  column.Reserve(rows + 1);  // An outer join adds a row of NULLs.
  if (nullable) column.nulls_ = Buffer::Zeroed(column.capacity_);
  column.size_ = rows;
  return column;
}

void FlatColumn::Place(const void* values, const uint8_t* nulls, size_t count, size_t begin,
                       const uint32_t* rows) {
  const auto place = [&]<typename T>(const T* from, T* to) {
    if (rows == nullptr) std::copy_n(from, count, to + begin);
    for (size_t i = 0; rows != nullptr && i < count; ++i) to[begin + rows[i]] = from[i];
  };
  Dispatch(representation_,
           [&]<typename T>() { place(static_cast<const T*>(values), values_.as<T>()); });
  if (nulls == nullptr || std::memchr(nulls, 1, count) == nullptr) return;
  Check(!nulls_.empty(), "a column that gets NULLs is nullable");
  place(nulls, nulls_.as<uint8_t>());
}

void FlatColumn::Reserve(size_t rows) {
  if (rows <= capacity_) return;
  const size_t capacity = std::max(rows, 2 * capacity_);
  values_.Reallocate(capacity * SizeOf(representation_));
  if (!nulls_.empty()) nulls_.Reallocate(capacity);
  capacity_ = capacity;
}

void FlatColumn::AppendBytes(const void* values, const uint8_t* nulls, size_t count) {
  if (count == 0) return;
  Reserve(size_ + count);
  const size_t width = SizeOf(representation_);
  std::memcpy(values_.as<char>() + size_ * width, values, count * width);
  if (nulls != nullptr && std::memchr(nulls, 1, count) != nullptr) {
    if (nulls_.empty()) nulls_ = Buffer::Zeroed(capacity_);
    std::memcpy(nulls_.as<char>() + size_, nulls, count);
  } else if (!nulls_.empty()) {
    std::memset(nulls_.as<char>() + size_, 0, count);
  }
  size_ += count;
}

void ColumnarBatch::PushRow(std::span<const Value> row) {
  Check(row.size() == columns.size(), "a row has a value for each column");
  for (size_t i = 0; i < row.size(); ++i) columns[i].PushValue(row[i]);
  ++rows;
}

void ColumnarBatch::Append(const ColumnarBatch& other, size_t begin, size_t count) {
  for (size_t i = 0; i < columns.size(); ++i) {
    const FlatColumn& from = other.columns[i];
    columns[i].Append(from.values<char>() + begin * SizeOf(from.representation()),
                      from.nulls() == nullptr ? nullptr : from.nulls() + begin, count);
  }
  rows += count;
}

size_t ColumnarBatch::held_bytes() const {
  size_t bytes = 0;
  for (const FlatColumn& column : columns) bytes += column.held_bytes();
  return bytes;
}

size_t ColumnarBatch::used_bytes() const {
  size_t bytes = 0;
  for (const FlatColumn& column : columns) bytes += column.used_bytes();
  return bytes;
}

}  // namespace qe
