// Cuts a column chunk's pages into batches, which end wherever the scan likes.
//
// The values stay as the file stores them, and NULLs take no place among them. A batch is held as
// dictionary codes if all its pages are. For rows 2 to 5 of a chunk whose writer gave up on the
// dictionary ['a', 'b'] after one page:
//
//   page 1   codes   1  0  NULL  1
//   page 2   PLAIN                  'c'  'd'  'e'
//   batch    nulls         1     0   0    0
//            values             'b' 'c'  'd'
#pragma once

#include <optional>
#include <string_view>

#include "engine/base/arena.h"
#include "engine/io/parquet/page_reader.h"
#include "engine/io/parquet/run_decoder.h"
#include "engine/storage/selection.h"

namespace qe::parquet {

// Values of a physical type, end to end and perhaps unaligned. A byte array is a std::string_view.
struct StoredValues {
  const char* bytes = nullptr;
  size_t width = 0;
  size_t count = 0;
  bool is_ascii = false;  // If set, byte arrays are known to be.

  StoredValues At(Selection places, Arena& arena) const;
};

struct StoredBatch {
  const uint8_t* nulls;  // A byte for each row, or null if no row is NULL.
  // One for each row that is not NULL. If there are codes, `values` is the dictionary, and they
  // are known to lie within it.
  const uint32_t* codes;
  StoredValues values;
};

// It holds one page, the dictionary and one batch. Its errors do not name the file.
class ChunkCursor {
 public:
  explicit ChunkCursor(const OpenChunk& chunk);

  // The rows must come after those of the last call. The result lasts until the next one, and a
  // dictionary as long as the cursor.
  StoredBatch Read(uint64_t begin, size_t count);

 private:
  void TurnToPageOf(uint64_t row);
  void StartPage(QeParquetPage page);
  void KeepDictionary(const QeParquetPage& page);
  void SkipTo(uint64_t row);
  void ReadCodes(uint32_t* codes, size_t count);

  OpenChunk chunk_;
  bool is_byte_array_;
  size_t width_;  // That of StoredValues.
  PageReader pages_;
  // Holds the dictionary if the cursor began in the middle of the chunk.
  std::optional<PageReader> first_page_;
  std::optional<StoredValues> dictionary_;
  Buffer dictionary_views_;
  // In the pages read so far. Neither may exceed what the footer says.
  uint64_t nulls_seen_ = 0;
  uint64_t values_seen_ = 0;

  // The current page.
  uint64_t row_ = 0;  // The next one to read.
  uint64_t page_end_row_ = 0;
  int64_t page_end_offset_ = 0;
  std::optional<RunDecoder> levels_;  // Empty if it has no NULL.
  std::optional<RunDecoder> codes_;   // Empty if it is PLAIN.
  std::string_view plain_;            // What is left of it otherwise.
  bool is_ascii_ = false;

  Arena arena_;
  std::optional<Arena::Scope> batch_scope_;
};

}  // namespace qe::parquet
