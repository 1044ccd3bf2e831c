// The one interface behind every table's rows, whether they are in memory or in files.
//
// A source is a numbered list of splits: a segment in memory, a Parquet row group, a chunk of a CSV
// file. The table's rows are those of its splits, in order. A scan asks each split's bounds whether
// its filter can do without it. Otherwise it opens a reader, pulls a batch at a time, and drops the
// reader, so that a file takes memory only for the splits that threads are in. For
// `SELECT name FROM t WHERE id < 10`:
//
//   BoundsOf(split, id)             min 500, max 900: the split is skipped
//   Open(next split, {id, name})
//     MoveTo(0, 2048)
//     Values(id, all rows)          three rows pass
//     Values(name, those rows)      no other name need be decoded
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/base/error.h"
#include "engine/catalog/field_selection.h"
#include "engine/catalog/schema.h"
#include "engine/storage/selection.h"
#include "engine/types/representation.h"

namespace qe {

// Each `nulls` below has a byte for each row, 1 for NULL. It may be null if no row is. Under a NULL
// stands some harmless value or code.
struct ColumnValues {
  const void* values;
  const uint8_t* nulls;
};

// Strings, as indexes into a dictionary.
struct DictionaryCodes {
  std::span<const StringRef> entries;
  const uint32_t* codes;
  const uint8_t* nulls;
};

// Integers, as `base` plus an unsigned offset of 1, 2 or 4 bytes.
struct NarrowIntegers {
  const void* offsets;
  int offset_bytes;
  Int128 base;
  const uint8_t* nulls;

  template <typename Visitor>
  void WithOffsets(Visitor visit) const {
    if (offset_bytes == 1) return visit(static_cast<const uint8_t*>(offsets));
    if (offset_bytes == 2) return visit(static_cast<const uint16_t*>(offsets));
    return visit(static_cast<const uint32_t*>(offsets));
  }
};

// Reads one split, on one thread. Columns are numbered as in the table. A batch's column may be
// asked for any number of times, at any rows, or not at all. What is returned stays valid until the
// next MoveTo, or until the scope of `arena` ends if that is sooner.
class SplitReader {
 public:
  virtual ~SplitReader() = default;

  // Makes these rows of the split the batch. They come after those of the last call, perhaps with
  // a gap.
  virtual void MoveTo(size_t begin, size_t count) = 0;

  // `rows` are positions in the batch, in any order and perhaps repeated. `as` holds every value in
  // the range of the table's statistics.
  virtual ColumnValues Values(size_t column, Representation as, Selection rows, Arena& arena) = 0;

  // Empty unless these are strings from a dictionary of at most `max_entries`.
  virtual std::optional<DictionaryCodes> Codes(size_t column, Selection rows, size_t max_entries,
                                               Arena& arena) = 0;

  // All the batch's rows. Empty unless they are held so anyway.
  virtual std::optional<NarrowIntegers> Narrow(size_t /*column*/) { return std::nullopt; }
};

// Where a sample of a large table may take its rows: from so many evenly spaced stretches, of at
// most so many rows each. A source for which each split is costly to open asks for few.
struct SampleShape {
  size_t stretches = 1;
  uint64_t stretch_rows = UINT64_MAX;
};

// A source is immutable, and threads may use it at once. If a file no longer has the rows that it
// had when the source was made, reading it is an `input` error.
class TableSource {
 public:
  virtual ~TableSource() = default;

  virtual size_t splits() const = 0;
  // At least one.
  virtual size_t RowsIn(size_t split) const = 0;
  virtual ColumnBounds BoundsOf(size_t split, size_t column) const = 0;
  // The fewest rows for which it pays to open a reader. Threads share a split that has many more.
  virtual size_t least_morsel_rows() const = 0;
  // False if a reader must decode the column from the start of its split, wherever it begins.
  virtual bool CanSkipRowsOf(size_t /*column*/) const { return true; }

  // Only `columns` will be asked for. The reader must not outlive the source.
  virtual std::unique_ptr<SplitReader> Open(size_t split,
                                            std::span<const size_t> columns) const = 0;
  // The same, with a selection for each of `columns`. The fields outside it may be read as NULL.
  virtual std::unique_ptr<SplitReader> OpenFields(
      size_t split, std::span<const size_t> columns,
      std::span<const FieldSelection> /*fields*/) const {
    return Open(split, columns);
  }

  virtual SampleShape sample_shape() const { return {}; }
  // How many bytes of a file it takes to read the column in that split, if that is known.
  virtual uint64_t BytesIn(size_t /*split*/, size_t /*column*/) const { return 0; }

  // Why no query may use the column, if it has a type that qe lacks. A plan that only passes it by
  // reads it as NULL.
  virtual std::optional<Error> RefusalOf(size_t /*column*/) const { return std::nullopt; }
};

}  // namespace qe
