// CSV and JSON files as one table, which reads only the columns that queries want.
#pragma once

#include <memory>
#include <vector>

#include "engine/io/file_table.h"
#include "engine/io/text/text_file.h"

namespace qe {

// A schema without columns takes its names from the files, and its types from all the rows.
// `source` has the options. If `can_be_read_again`, Settle returns it, with what it takes to read
// the same rows with those types declared.
std::unique_ptr<FileTable> OpenTextTable(std::vector<std::unique_ptr<TextFile>> files,
                                         TableSchema schema, FileSource source,
                                         bool can_be_read_again);

}  // namespace qe
