// Matches the fields of each file to the columns of one table, by name.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/accountant.h"
#include "engine/catalog/file_source.h"
#include "engine/catalog/schema.h"
#include "engine/io/text/text_file.h"

namespace qe {

// Those of some columns that a file has.
struct FoundFields {
  std::vector<size_t> fields;   // In rising order.
  std::vector<size_t> indexes;  // For each, which of the columns it is.
};

struct MatchedFile {
  std::unique_ptr<TextFile> file;
  std::vector<size_t> ordinals;  // The column of each field.
  size_t first_chunk;            // How many chunks the files before it have.
  Charge charge;                 // For what is kept of each file, such as its header.

  FoundFields FieldsOf(std::span<const size_t> columns) const;
  bool TakesFromFolder(size_t column) const;
};

struct TextColumns {
  std::vector<MatchedFile> files;
  std::vector<std::string> names;
  std::vector<std::optional<DataType>> declared;  // By the schema or an option.
  // For each JSON column that is not declared and has a nested type, that type.
  std::vector<std::optional<DataType>> nested;
  size_t chunks = 0;  // Of all the files.
};

// Without declared columns, the table has those of all the files, in the order of first appearance.
// Throws an `input` error.
TextColumns MatchColumns(std::vector<std::unique_ptr<TextFile>> files, const TableSchema& schema,
                         const FileOptions& options);

}  // namespace qe
