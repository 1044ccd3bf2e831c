// A file, or all the files of a folder, a glob or a list, as a table.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "engine/base/note.h"
#include "engine/base/thread_pool.h"
#include "engine/catalog/file_source.h"
#include "engine/storage/table.h"

namespace qe {

struct OpenedTable {
  Table table;
  // A source that gives these rows again when it is read with the table's types. A pipe has none.
  std::optional<FileSource> source;
  std::vector<Note> notes;
};

// Some columns of a table, by number. Without a value, it stands for all.
using WantedColumns = std::optional<std::set<size_t>>;

// The type of a text file's column follows from all its values, so it takes a pass over the file to
// learn. A query should pay for that only in the columns that it reads. But which those are shows
// only once it is bound, and binding needs types. So a query is bound twice: first to a Guess, and
// then to the table that Settle makes for the columns that it turned out to read.
//
// What each method returns depends on the files and its arguments alone, never on earlier calls.
// The exception is that each note is given once. Each throws an `input` error at the first fault.
class FileTable {
 public:
  virtual ~FileTable() = default;

  // The right names, with likely types. Empty if it costs little to settle every column.
  virtual std::optional<std::vector<ColumnDefinition>> Guess(ThreadPool& /*pool*/) {
    return std::nullopt;
  }
  // The columns that can be wanted without an error for their values' sake, such as a date whose
  // day and month are in doubt. It may take a pass over all of them.
  virtual WantedColumns ClearColumns(ThreadPool& /*pool*/) { return std::nullopt; }
  // A column that is not wanted may be VARCHAR, and have no useful statistics.
  virtual OpenedTable Settle(const WantedColumns& wanted, ThreadPool& pool) = 0;
};

// For a table about which nothing is left to find out.
std::unique_ptr<FileTable> AsFileTable(OpenedTable opened);

// Picks the reader for the files' format. A schema without columns is inferred. A table with keys,
// foreign keys or checks is read into memory.
std::unique_ptr<FileTable> OpenFileTable(FileSource source, TableSchema schema, ThreadPool& pool);

using FileOpener = std::function<decltype(OpenFileTable)>;

}  // namespace qe
