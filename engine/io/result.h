// A query's whole answer, and its spellings.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/thread_pool.h"
#include "engine/catalog/schema.h"
#include "engine/storage/flat_column.h"
#include "engine/storage/promql_result.h"

namespace qe {

struct Result {
  std::vector<ColumnDefinition> columns;
  ColumnarBatch data;
  std::optional<PromqlResult> promql;  // A PromQL answer, in place of `columns` and `data`.

  size_t rows() const { return data.rows; }
  Value At(size_t row, size_t column) const { return data.columns[column].At(row); }
};

enum class ResultFormat : uint8_t { kTable, kCsv, kJson, kJsonLines, kSpreadsheetCsv };

// Calls `write` with each piece of the text. A `pool` may help to format it.
void WriteResult(const Result& result, ResultFormat format,
                 absl::FunctionRef<void(std::string_view)> write, ThreadPool* pool = nullptr);

// Returns `text` as a JSON string, escaped and in double quotes.
std::string JsonString(std::string_view text);

}  // namespace qe
