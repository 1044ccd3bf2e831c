// Turns the rows of CSV and JSON files into one table.
#pragma once

#include <memory>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/io/text/text_file.h"
#include "engine/storage/table.h"

namespace qe {

// A schema without columns takes its names from the files, and its types from all the rows.
// `options` gains what it takes to read the same rows with those types declared. Throws an `input`
// error at the first fault. `notes` gains one for whatever was left out.
Table ReadTextTable(std::vector<std::unique_ptr<TextFile>> files, TableSchema schema,
                    FileOptions& options, ThreadPool& pool, std::vector<Note>& notes);

}  // namespace qe
