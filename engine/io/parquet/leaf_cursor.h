// Cuts one leaf of a nested column into batches of rows. The module decodes its pages, in blocks
// that end anywhere, even within a row.
#pragma once

#include <memory>
#include <optional>

#include "engine/io/parquet/chunk_cursor.h"

namespace qe::parquet {

// nested_reader.h explains the levels.
struct LeafBatch {
  // Where a row starts among the levels, and among the values.
  struct Start {
    size_t level;
    size_t value;
  };

  CountedVector<int16_t> definitions;
  CountedVector<int16_t> repetitions;
  CountedVector<Start> starts;  // One for each row, and one for the end.
  StoredValues values;
};

class LeafCursor final : ModuleReader {
 public:
  LeafCursor(const OpenChunk& chunk, const QeParquetNode& leaf);

  // The rows must come after those of the last call. The result lasts until the next one.
  const LeafBatch& Read(uint64_t begin, size_t count);

 private:
  // Goes on to the start of `row`, and adds what it passes to the batch if `keeps`.
  void AdvanceTo(uint64_t row, bool keeps);
  void KeepValues(size_t first, size_t count);

  QeParquetColumn column_;
  std::unique_ptr<QeParquetLeaf, void (*)(QeParquetLeaf*)> leaf_;
  QeParquetBlock block_{};
  LeafBatch::Start next_{};  // In the block.
  uint64_t rows_begun_ = 0;

  LeafBatch batch_;
  CountedVector<char> values_;
  Arena bytes_;  // What byte arrays point to.
  std::optional<Arena::Scope> batch_scope_;
};

}  // namespace qe::parquet
