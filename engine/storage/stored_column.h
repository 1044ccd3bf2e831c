// One column of one segment, in the narrowest encoding that its values allow.
#pragma once

#include <optional>
#include <span>

#include "engine/storage/column_summary.h"
#include "engine/storage/flat_column.h"

namespace qe {

// Integers are kept as offsets from their minimum, and repetitive strings as indexes into a
// dictionary, in 1, 2 or 4 bytes. Everything else stays flat.
class StoredColumn {
 public:
  explicit StoredColumn(FlatColumn values);
  // Empty if there are more than `most_entries` distinct texts. `nulls` may be null.
  static std::optional<StoredColumn> AsDictionary(std::span<const StringRef> texts,
                                                  const uint8_t* nulls, size_t most_entries);

  const ColumnSummary& summary() const { return summary_; }
  const uint8_t* nulls() const { return code_bytes_ == 0 ? flat_.nulls() : nulls_.as<uint8_t>(); }
  Value At(size_t row) const;
  size_t held_bytes() const { return flat_.held_bytes() + codes_.size() + nulls_.size(); }

  // The values at begin + rows[i], or at begin + i if `rows` is null, for each i below `count`.
  // They must fit `as`. The result lives as long as both the column and `arena`'s scope.
  const void* Read(Representation as, size_t begin, const uint32_t* rows, size_t count,
                   Arena& arena) const;
  // Appends all the rows to a column like the one that this was made from.
  void DecodeInto(FlatColumn& column) const;

  // An integer is base() plus its code, and a string the dictionary's entry at its code.
  bool has_codes() const { return code_bytes_ != 0; }
  Int128 base() const { return base_; }
  const FlatColumn& dictionary() const { return flat_; }
  template <typename Visitor>
  void WithCodes(Visitor visit) const {
    if (code_bytes_ == 1) return visit(codes_.as<uint8_t>());
    if (code_bytes_ == 2) return visit(codes_.as<uint16_t>());
    return visit(codes_.as<uint32_t>());
  }

 private:
  StoredColumn(size_t size, FlatColumn flat) : size_(size), flat_(std::move(flat)) {}

  template <typename T>
  void EncodeAsOffsets(Range range);
  void KeepNulls(const uint8_t* nulls);
  template <typename T>
  const T* ReadAs(size_t begin, const uint32_t* rows, size_t count, Arena& arena) const;

  size_t size_;
  ColumnSummary summary_;
  FlatColumn flat_;  // The values, the dictionary, or nothing.
  int code_bytes_ = 0;
  Buffer codes_;
  Buffer nulls_;
  Int128 base_ = 0;
};

}  // namespace qe
