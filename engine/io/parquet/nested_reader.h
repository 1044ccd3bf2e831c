// One nested column of one row group, put together from its leaves at the rows that a scan asks
// for.
//
// Parquet stores each leaf of a type as a column of its own, with two levels beside each value or
// gap. The definition level counts how many of the optional or repeated nodes above it are there.
// The repetition level says which of the lists above it gets another element, or is 0 for a new
// row. For a list of integers, where both may be NULL:
//
//   rows         [1, NULL, 2]   []   NULL
//   definition    3   2    3    1    0
//   repetition    0   1    1    0    0
//   values        1        2
//
// The leaves of a field that the query does not read are never opened, and that field is NULL.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "engine/catalog/field_selection.h"
#include "engine/io/parquet/conversion.h"
#include "engine/io/parquet/leaf_cursor.h"
#include "engine/io/parquet/value_decoder.h"
#include "engine/storage/table_source.h"
#include "engine/types/packed.h"

namespace qe::parquet {

// The methods are those of SplitReader. A fault is an `input` error that names the file.
class NestedReader {
 public:
  // `name` is the column's in the table, and must outlive the reader.
  NestedReader(const OpenChunk& chunk, std::string_view name, Conversion conversion,
               const FieldSelection& selection);

  void MoveTo(size_t begin, size_t count);
  ColumnValues Values(Representation as, Selection rows, Arena& arena);

 private:
  // A node of the field's type. It is not read if it has no leaves.
  struct Part {
    DataType type;
    int16_t definition = 0;
    int16_t repetition = 0;
    size_t first_leaf = 0;
    size_t end_leaf = 0;
    std::vector<Part> children;
  };
  struct Leaf {
    const ArrowType& type;
    const StoredNode& node;
    std::optional<ValueDecoder> decoder;
    std::optional<LeafCursor> cursor;
    const LeafBatch* batch = nullptr;
    // Null if some value is refused. That is no fault unless its row is asked for.
    const void* decoded = nullptr;
    LeafBatch::Start next{};
    size_t end_of_row = 0;
  };

  Part PartOf(const ArrowType& type, const StoredNode& node, const FieldSelection& selection);
  void LoadBatch();
  // These throw RefusedValue, or an error that does not name the file.
  Item PackRow(size_t row);
  void Pack(const Part& part);
  void PackValue(Leaf& leaf);
  static int16_t NextDefinition(const Leaf& leaf);
  // Passes the one level that each leaf has where `part` is NULL or empty.
  void PassGap(const Part& part, int16_t definition);
  // Counts from 1, in the file.
  uint64_t RowNumberOf(size_t row) const { return chunk_.group().first_row + begin_ + row + 1; }

  OpenChunk chunk_;
  std::string_view name_;
  Conversion conversion_;
  const ColumnBounds no_bounds_;
  std::deque<Leaf> storage_;
  std::vector<Leaf*> leaves_;
  Part root_;
  size_t begin_ = 0;
  size_t count_ = 0;
  Packer packer_;
  Arena decoded_;
  std::optional<Arena::Scope> batch_scope_;  // Empty until the batch is loaded.
};

}  // namespace qe::parquet
