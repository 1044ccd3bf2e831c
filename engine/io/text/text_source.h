// The rows of text files as a table's source. Each chunk that has rows is a split.
//
// The pass that settles a column converts it too, and keeps each split's values for as long as
// there is memory to spare. A scan takes what is still there, and parses the split again for the
// rest.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "engine/io/text/chunk_loader.h"
#include "engine/storage/cached_column.h"
#include "engine/storage/table.h"

namespace qe {

// What all the sources of one table's files share. Once a source exists, it no longer changes.
struct TextChunks {
  TextColumns columns;
  FileOptions options;
  std::vector<ColumnToLoad> vetted;           // See LoadChunk.
  std::optional<CountedVector<size_t>> rows;  // In each chunk of each file, once a pass has told.

  // The file that has the chunk with that number.
  const MatchedFile& FileOf(size_t number) const;
  [[noreturn]] void FailAsChanged(size_t number) const;
};

// One column of all the chunks, read as one type. Threads may use it at once.
class TextColumn {
 public:
  // One chunk's values, as the pass that settles the column leaves them.
  struct Part {
    Part() = default;
    // `is_constant` says that all rows have one value, as they do if it comes from a folder's name.
    Part(FlatColumn values, DataType type, bool is_constant);

    ColumnSummary summary;
    ColumnBounds bounds;
    std::shared_ptr<const CachedColumn> cached;
  };

  // A column that no pass has read, and of which nothing is known.
  explicit TextColumn(ColumnToLoad how) : how_(std::move(how)) {}
  // `parts` has one for each chunk.
  TextColumn(ColumnToLoad how, std::span<const Part* const> parts);

  const ColumnToLoad& how() const { return how_; }
  ColumnStatistics StatisticsFor(uint64_t rows) const;
  ColumnBounds BoundsOf(size_t chunk) const;

  // How to load at least those fields. What a pass has seen whole is read whole, and held to that.
  ColumnToLoad HowToLoad(const FieldSelection& fields) const;
  // Null unless the chunk's values are in memory, with those fields.
  std::shared_ptr<const StoredColumn> Find(size_t chunk, const FieldSelection& fields) const;
  // Returns null if the values differ from those that the pass saw.
  std::shared_ptr<const StoredColumn> Keep(size_t chunk, const FieldSelection& fields,
                                           FlatColumn values) const;

 private:
  struct Known {
    ColumnBounds bounds;
    Range range;
  };
  struct Kept {
    std::shared_ptr<const CachedColumn> values;
    FieldSelection fields;
  };

  ColumnToLoad how_;
  std::optional<ColumnStatistics> statistics_;
  CountedVector<Known> known_;  // By chunk.
  mutable std::mutex mutex_;
  mutable absl::flat_hash_map<size_t, Kept> cached_;  // Likewise.
  mutable Charge cache_entries_;
};

// `schema` lacks only its statistics, and `columns` has one for each of its columns.
Table TableOfText(TableSchema schema, std::shared_ptr<const TextChunks> chunks,
                  std::vector<std::shared_ptr<const TextColumn>> columns);

}  // namespace qe
