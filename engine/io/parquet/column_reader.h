// One column that is not nested, of one row group, at the rows that a scan asks for.
//
// Nothing is read until a batch asks. Then the cursor takes all of that batch's codes or stored
// values from their pages, which is cheap, and only the rows asked for are checked and converted. A
// dictionary is checked and converted once, so that a row costs one look-up.
#pragma once

#include <optional>
#include <vector>

#include "engine/io/parquet/chunk_cursor.h"
#include "engine/io/parquet/conversion.h"
#include "engine/io/parquet/value_decoder.h"
#include "engine/storage/table_source.h"

namespace qe::parquet {

// The methods are those of SplitReader. A fault is an `input` error that names the file.
class ColumnReader {
 public:
  // `name` is the column's in the table, and must outlive the reader.
  ColumnReader(const OpenChunk& chunk, std::string_view name, Conversion conversion)
      : chunk_(chunk), name_(name), conversion_(std::move(conversion)) {}

  void MoveTo(size_t begin, size_t count);
  ColumnValues Values(Representation as, Selection rows, Arena& arena);
  std::optional<DictionaryCodes> Codes(Selection rows, size_t max_entries, Arena& arena);

 private:
  const StoredBatch& Batch();
  // Where the values of those `rows` that are not NULL lie among the batch's.
  Selection PlacesOf(Selection rows, Arena& arena) const;
  const void* ValuesAt(Selection places, Representation as, Arena& arena);
  const void* Convert(const StoredValues& stored, Representation as, Arena& arena) const;
  // The whole dictionary, or null if some entry is refused. That is no fault while no row has it.
  const void* Entries(Representation as);
  // Counts from 1, in the file.
  uint64_t RowNumberOf(size_t place) const;

  OpenChunk chunk_;
  std::string_view name_;
  Conversion conversion_;
  std::optional<ValueDecoder> decoder_;
  std::optional<ChunkCursor> cursor_;
  size_t begin_ = 0;
  size_t count_ = 0;
  std::optional<StoredBatch> batch_;
  Arena entries_arena_;
  std::vector<std::pair<Representation, const void*>> entries_;
};

}  // namespace qe::parquet
