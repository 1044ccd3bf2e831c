// A query's whole answer, and its three spellings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/catalog/schema.h"
#include "engine/storage/flat_column.h"

namespace qe {

struct Result {
  std::vector<ColumnDefinition> columns;
  ColumnarBatch data;

  size_t rows() const { return data.rows; }
  Value At(size_t row, size_t column) const { return data.columns[column].At(row); }
};

enum class ResultFormat : uint8_t { kTable, kCsv, kJson };

// Calls `write` with each line.
void WriteResult(const Result& result, ResultFormat format,
                 absl::FunctionRef<void(std::string_view)> write);

}  // namespace qe
