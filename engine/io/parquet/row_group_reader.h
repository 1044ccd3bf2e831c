// The SplitReader for a row group. Each column is stored in the file, or has one value throughout.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/io/parquet/column_reader.h"
#include "engine/io/parquet/nested_reader.h"

namespace qe::parquet {

class RowGroupReader final : public SplitReader {
 public:
  RowGroupReader(const ParquetFile& file, size_t row_group) : file_(file), row_group_(row_group) {}

  // One of these must be called for each column that will be asked for. `name` and `value` must
  // outlive the reader.
  void AddField(size_t column, std::string_view name, size_t field, Conversion conversion,
                const FieldSelection& selection = {});
  void AddConstant(size_t column, DataType type, const Value& value);

  void MoveTo(size_t begin, size_t count) override;
  ColumnValues Values(size_t column, Representation as, Selection rows, Arena& arena) override;
  std::optional<DictionaryCodes> Codes(size_t column, Selection rows, size_t max_entries,
                                       Arena& arena) override;

 private:
  struct Column {
    std::unique_ptr<ColumnReader> stored;
    std::unique_ptr<NestedReader> nested;
    const Value* constant = nullptr;
    bool is_constant_text = false;
  };

  Column& Add(size_t column);

  const ParquetFile& file_;
  size_t row_group_;
  std::optional<ParquetFile::Descriptor> descriptor_;  // Empty while there are only constants.
  std::vector<Column> columns_;
};

}  // namespace qe::parquet
