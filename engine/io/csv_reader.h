// Reads a CSV file into a table, on all threads.
#pragma once

#include <string>
#include <string_view>

#include "engine/base/thread_pool.h"
#include "engine/io/file.h"
#include "engine/storage/table.h"

namespace qe {

struct CsvOptions {
  // How much of the file one task reads, and so one segment holds.
  size_t chunk_bytes = size_t{4} << 20;
};

// A schema without columns takes its names from the header, and its types from all the rows.
// Throws an `input` error at the first fault in the file: no row is ever left out.
Table ReadCsv(std::string_view file_name, std::string_view text, TableSchema schema,
              ThreadPool& pool, CsvOptions options = {});
// The same, but a large plain file is held only a chunk at a time, unless it has a fault.
Table ReadCsv(InputFile& file, TableSchema schema, ThreadPool& pool, CsvOptions options = {});

}  // namespace qe
