// Reads a file, or all the files of a glob, with the reader for their format.
#pragma once

#include <memory>
#include <optional>

#include "engine/base/note.h"
#include "engine/base/thread_pool.h"
#include "engine/catalog/file_source.h"
#include "engine/storage/table.h"

namespace qe {

class ParquetTable;

struct OpenedTable {
  Table table;
  // A source that gives these rows again when it is read with the table's types. A pipe has none.
  std::optional<FileSource> source;
  // If set, this has the rows and their statistics, and `table` has only the columns.
  std::shared_ptr<ParquetTable> unread;
  std::vector<Note> notes;
};

// A schema without columns is inferred. Throws an `input` error at the first fault.
OpenedTable ReadTable(FileSource source, TableSchema schema, ThreadPool& pool);

}  // namespace qe
