// What qe asks of the Parquet module, which is loaded on first use. Only C types cross, so Arrow
// may be built with another C++ library or Abseil than qe.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/io/arrow/abi.h"

extern "C" {

struct QeParquetFooter;
struct QeParquetLeaf;
struct QeParquetPages;

// A column that the file stores: one that is not nested, or a leaf of one that is.
struct QeParquetColumn {
  // Parquet's physical types, by its own numbers.
  enum Type : int32_t { kBoolean, kInt32, kInt64, kInt96, kFloat, kDouble, kBytes, kFixedBytes };
  // What the bytes are, where Arrow's schema says only that they are binary.
  enum Meaning : int32_t { kAsArrowSays, kText, kUuid, kInterval };

  Type type;
  int32_t width;  // A boolean takes one byte. 0 for kBytes, where each value follows its length.
  Meaning meaning;
  int16_t definition;  // These two are its highest levels, which nested_reader.h explains.
  int16_t repetition;
};

// A node of a column's type in Arrow's schema. Its children follow it, each with its own.
struct QeParquetNode {
  int16_t definition;  // The level at which it is not NULL, or at which a list has an element.
  int16_t repetition;  // The level at which a list gets another element.
  int32_t child_count;
  int32_t leaf;  // Its number among the columns that the file stores, or -1 if it has children.
  QeParquetColumn column;
};

// Where the pages of one column in one row group are. Nothing here has been checked.
struct QeParquetPlace {
  int64_t begin;
  int64_t size;
  int64_t values;
  int32_t codec;
  bool is_always_compressed;  // Some old writers compressed pages that they marked as plain.
  bool is_encrypted;
};

// A column's minimum or maximum. Its Arrow type decides which member holds the value, and the unit
// of an integer.
struct QeParquetBound {
  __int128 integer;
  double real;
  const char* text;
  size_t text_size;
};

// What a footer says of one column in one row group.
struct QeParquetChunk {
  QeParquetPlace place;
  int64_t nulls;       // -1 if unknown.
  int64_t distinct;    // -1 if unknown.
  double coded_share;  // The share of its data pages that use the dictionary, or -1 if unknown.
  bool has_bounds;
  QeParquetBound min;  // These two leave NaN out.
  QeParquetBound max;
};

// A page, decompressed. Its bytes last until the next call for the same pages. Those of a
// dictionary last until another dictionary is read.
struct QeParquetPage {
  enum Kind : int32_t {
    kEnd,         // The chunk has no more pages.
    kDictionary,  // `count` PLAIN values.
    kPlain,       // A PLAIN value for each row that is not NULL.
    kCodes,       // A byte with a bit width, then runs of indexes into the dictionary.
    kOther,       // `make_plain` turns it into kPlain.
  };

  Kind kind;
  int32_t count;         // Of rows, or of a dictionary's entries.
  int64_t rows_skipped;  // In the pages that were passed over on the way here.
  int64_t begin;         // These two are offsets in the file.
  int64_t end;
  const char* levels;  // If the column is nullable, runs of one bit for each row: 0 for NULL.
  size_t levels_size;
  const char* values;
  size_t values_size;
};

struct QeParquetBytes {
  const char* bytes;
  size_t size;
};

// Some levels and values of a leaf. They last until the next call for the same leaf.
struct QeParquetBlock {
  size_t count;  // Of levels. 0 if the chunk has no more.
  const int16_t* definitions;
  const int16_t* repetitions;
  // One for each definition level that is the highest: a QeParquetBytes, or `width` bytes.
  const void* values;
};

// Is told of each change in the memory that pages take. It may refuse growth by returning false.
struct QeParquetMeter {
  bool (*add)(void* context, int64_t bytes);
  void* context;
};

struct QeParquetWriter;

struct QeParquetOutput {
  const char* codec;  // "uncompressed", "snappy", "gzip" or "zstd".
  int64_t row_group_rows;
  bool (*write)(void* context, const char* bytes, size_t size);
  void* context;
};

// A `const char*` result is null on success, and else a message that lasts until the thread's next
// call. An empty one means that memory ran out. Descriptors stay the caller's. Columns are numbered
// as in the schema.
struct QeParquetModule {
  const char* (*open)(int descriptor, QeParquetFooter** footer, ArrowSchema* schema);
  void (*close)(QeParquetFooter* footer);
  int (*row_groups)(const QeParquetFooter* footer);
  int (*leaves)(const QeParquetFooter* footer);
  // They last as long as the footer.
  const QeParquetNode* (*nodes)(const QeParquetFooter* footer, int column);
  // Fills one of `chunks` for each leaf. Any text in them lasts until the next call.
  const char* (*row_group)(QeParquetFooter* footer, int row_group, int64_t* rows,
                           QeParquetChunk* chunks);

  // Reading pages needs no footer. Threads may use different `pages` at once.
  const char* (*open_pages)(int descriptor, const QeParquetColumn* column,
                            const QeParquetPlace* place, QeParquetMeter meter,
                            QeParquetPages** pages);
  void (*close_pages)(QeParquetPages* pages);
  // Reads the page at `offset`, or a later one: of the data pages that lie wholly within the next
  // `skip` rows, only the headers are read.
  const char* (*read_page)(QeParquetPages* pages, int64_t offset, int64_t skip,
                           QeParquetPage* page);
  // For the page that was read last, of whose rows `present` are not NULL.
  const char* (*make_plain)(QeParquetPages* pages, int32_t present, QeParquetPage* page);

  // The leaves of a nested column are read whole, and decoded by Arrow.
  const char* (*open_leaf)(int descriptor, const QeParquetColumn* column,
                           const QeParquetPlace* place, QeParquetMeter meter, QeParquetLeaf** leaf);
  void (*close_leaf)(QeParquetLeaf* leaf);
  const char* (*read_block)(QeParquetLeaf* leaf, QeParquetBlock* block);

  // A file is written in these steps. The first takes only the schema of `rows`, and `output` must
  // outlive its writer. Both that and `write` release `rows`.
  const char* (*start_writing)(ArrowArrayStream* rows, const QeParquetOutput* output,
                               QeParquetWriter** writer);
  const char* (*write)(QeParquetWriter* writer, ArrowArrayStream* rows);
  const char* (*end_row_group)(QeParquetWriter* writer);  // Before it has all its rows.
  const char* (*finish_writing)(QeParquetWriter* writer);
  void (*drop_writer)(QeParquetWriter* writer);
};

// The number goes up with any change to this file's types.
[[gnu::visibility("default")]] const QeParquetModule* QeParquetModule3();

}  // extern "C"
