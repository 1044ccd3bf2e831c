// Reads the values of an Arrow array where they lie.
#pragma once

#include <optional>

#include "engine/io/arrow/column.h"
#include "engine/storage/table_source.h"

namespace qe {

// It must not outlive the array or the type.
class BorrowedColumn {
 public:
  // Looks at every value once. Empty unless they are integers, doubles or strings that need no
  // conversion, and all are valid. AppendArrowSlice takes any others, or says what is wrong.
  static std::optional<BorrowedColumn> Of(const ArrowSlice& slice, const ArrowType& type);

  // The values at `begin` plus each of `rows`. They must fit `as`.
  ColumnValues Read(Representation as, size_t begin, Selection rows, Arena& arena) const;

 private:
  BorrowedColumn(const ArrowSlice& slice, const ArrowType& type)
      : array_(&slice.array),
        type_(&type),
        first_(slice.array.offset + slice.begin),
        count_(slice.count) {}

  // The buffer of values, offsets or views, from the slice's row `begin` on.
  template <typename T>
  const T* From(size_t begin) const {
    return static_cast<const T*>(array_->buffers[1]) + first_ + begin;
  }
  bool HasNulls() const { return array_->null_count != 0 && array_->buffers[0] != nullptr; }
  bool IsNull(size_t row) const;

  bool AreIntegersInRange() const;
  template <typename Offset>
  bool AreOffsetsValid() const;
  bool AreViewsValid() const;

  template <typename Offset>
  const StringRef* ReadByOffsets(size_t begin, Selection rows, Arena& arena) const;
  const StringRef* ReadViews(size_t begin, Selection rows, const uint8_t* nulls,
                             Arena& arena) const;

  const ArrowArray* array_;
  const ArrowType* type_;
  size_t first_;
  size_t count_;
};

}  // namespace qe
