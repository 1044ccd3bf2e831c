// Values in plain arrays: what readers fill, operators hold, and queries return.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/arena.h"
#include "engine/base/buffer.h"
#include "engine/types/representation.h"

namespace qe {

// A growable array that owns its strings. Under a NULL stands some harmless value.
class FlatColumn {
 public:
  explicit FlatColumn(Representation representation) : representation_(representation) {}

  Representation representation() const { return representation_; }
  size_t size() const { return size_; }
  template <typename T = void>
  const T* values() const {
    return values_.as<T>();
  }
  // A byte a row, 1 for NULL. May be null if no row is.
  const uint8_t* nulls() const { return nulls_.as<uint8_t>(); }
  bool IsNull(size_t row) const { return !nulls_.empty() && nulls()[row] != 0; }
  Value At(size_t row) const;
  // The memory that it holds, and the part of that which its values fill.
  size_t held_bytes() const { return values_.size() + nulls_.size() + strings_.bytes(); }
  size_t used_bytes() const { return size_ * SizeOf(representation_) + text_bytes_; }

  template <typename T>
  void Push(T value) {
    if (size_ == capacity_) Reserve(size_ + 1);
    if constexpr (std::is_same_v<T, StringRef>) value = Owned(value);
    if (!nulls_.empty()) nulls_.as<uint8_t>()[size_] = 0;
    values_.as<T>()[size_++] = value;
  }
  void PushNull();
  void PushValue(const Value& value);
  // `nulls` may be null.
  void Append(const void* values, const uint8_t* nulls, size_t count);
  void Reserve(size_t rows);

  // Makes a column of uninitialized rows, which several threads can then fill with Place.
  static FlatColumn Unfilled(Representation representation, size_t rows, bool nullable);
  // Writes the i-th value to row `begin + i`, or `begin + rows[i]`. Long strings are not copied.
  void Place(const void* values, const uint8_t* nulls, size_t count, size_t begin,
             const uint32_t* rows = nullptr);
  void KeepStringsOf(FlatColumn& other) {
    strings_.Absorb(std::move(other.strings_));
    text_bytes_ += other.text_bytes_;
  }

 private:
  StringRef Owned(const StringRef& text) {
    if (text.is_inline()) return text;
    text_bytes_ += text.size();
    return StringRef(strings_.Copy(text.view()));
  }
  void AppendBytes(const void* values, const uint8_t* nulls, size_t count);

  Representation representation_;
  size_t size_ = 0;
  size_t capacity_ = 0;
  Buffer values_;
  Buffer nulls_;
  Arena strings_;
  size_t text_bytes_ = 0;
};

// Columns of one length. There may be none, and yet rows.
struct ColumnarBatch {
  std::vector<FlatColumn> columns;
  size_t rows = 0;

  ColumnarBatch() = default;
  explicit ColumnarBatch(std::span<const Representation> representations)
      : columns(representations.begin(), representations.end()) {}
  void PushRow(std::span<const Value> row);
  // Appends rows [begin, begin + count) of a batch with the same columns.
  void Append(const ColumnarBatch& other, size_t begin, size_t count);
  size_t held_bytes() const;
  size_t used_bytes() const;
};

}  // namespace qe
