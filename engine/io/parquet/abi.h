// What qe asks of the Parquet module, which is loaded on first use. Only C types cross, so Arrow
// may be built with another C++ library or Abseil than qe.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/io/arrow/abi.h"

extern "C" {

struct QeParquetFooter;
struct QeParquetPages;

// How a column's values lie in a PLAIN page.
struct QeParquetColumn {
  // Parquet's physical types, by its own numbers.
  enum Type : int32_t { kBoolean, kInt32, kInt64, kInt96, kFloat, kDouble, kBytes, kFixedBytes };

  Type type;
  int32_t width;  // A boolean takes one byte. 0 for kBytes, where each value follows its length.
  bool is_nullable;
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
  // Only for a column that is not nested.
  QeParquetColumn (*column)(const QeParquetFooter* footer, int column);
  // Fills one of `chunks` for each column. Any text in them lasts until the next call.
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
[[gnu::visibility("default")]] const QeParquetModule* QeParquetModule2();

}  // extern "C"
