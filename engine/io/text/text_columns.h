// Matches the fields of each file to the columns of one table, by name.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/catalog/schema.h"
#include "engine/io/text/text_file.h"

namespace qe {

struct MatchedFile {
  std::unique_ptr<TextFile> file;
  std::vector<size_t> ordinals;  // The column of each field.
};

struct TextColumns {
  std::vector<MatchedFile> files;
  std::vector<std::string> names;
  std::vector<std::optional<DataType>> declared;  // By the schema or an option.
};

// Without declared columns, the table has those of all the files, in the order of first appearance.
// Throws an `input` error.
TextColumns MatchColumns(std::vector<std::unique_ptr<TextFile>> files, const TableSchema& schema,
                         const FileOptions& options);

}  // namespace qe
