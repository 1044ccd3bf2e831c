// What qe asks of the Parquet module, which is loaded on first use. Only C types cross, so Arrow
// may be built with another C++ library or Abseil than qe.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/io/arrow/abi.h"

extern "C" {

struct QeParquetFooter;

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
  int64_t nulls;             // -1 if unknown.
  int64_t dictionary_bytes;  // As stored, or 0.
  bool has_bounds;
  QeParquetBound min;  // These two leave NaN out.
  QeParquetBound max;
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
  int64_t (*rows)(const QeParquetFooter* footer, int row_group);
  // Any text in `chunk` lasts until the thread's next call.
  const char* (*chunk)(const QeParquetFooter* footer, int row_group, int column,
                       QeParquetChunk* chunk);
  // Reads some columns, which must not be nested, of a row group. Threads may call it at once.
  const char* (*read)(const QeParquetFooter* footer, int descriptor, int row_group,
                      const int* columns, size_t count, ArrowArrayStream* rows);
  // A file is written in these steps. The first takes only the schema of `rows`, and `output` must
  // outlive its writer. Both that and `write` release `rows`.
  const char* (*start_writing)(ArrowArrayStream* rows, const QeParquetOutput* output,
                               QeParquetWriter** writer);
  const char* (*write)(QeParquetWriter* writer, ArrowArrayStream* rows);
  const char* (*finish_writing)(QeParquetWriter* writer);
  void (*drop_writer)(QeParquetWriter* writer);
};

// The number goes up with any change to this file's types.
[[gnu::visibility("default")]] const QeParquetModule* QeParquetModule1();

}  // extern "C"
