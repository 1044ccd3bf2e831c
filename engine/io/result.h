// A query's whole answer, and its spellings.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/thread_pool.h"
#include "engine/catalog/schema.h"
#include "engine/storage/flat_column.h"
#include "engine/storage/page.h"
#include "engine/storage/promql_result.h"

namespace qe {

struct Result {
  std::vector<ColumnDefinition> columns;
  ColumnarBatch data;
  std::optional<PromqlResult> promql;  // A PromQL answer, in place of `columns` and `data`.

  size_t rows() const { return data.rows; }
  Value At(size_t row, size_t column) const { return data.columns[column].At(row); }
};

// The same for an answer of any size. Its rows lie in pages, which go to disk if memory is short.
struct SpooledResult {
  std::vector<ColumnDefinition> columns;
  Pages pages;
  std::optional<PromqlResult> promql;
};

using TakePiece = absl::FunctionRef<void(const ColumnarBatch& piece)>;

// What a writer sees of a result: its rows in order, a piece at a time. No output depends on where
// the pieces end. A result that it is made from must outlive it, and must not be PromQL's.
struct ResultPieces {
  static ResultPieces Of(const Result& result);
  static ResultPieces Of(const SpooledResult& result);

  std::vector<ColumnDefinition> columns;
  // It may be called again, and then gives the same rows.
  std::function<void(TakePiece)> for_each;
};

enum class ResultFormat : uint8_t { kTable, kCsv, kJson, kJsonLines, kSpreadsheetCsv };

// Calls `write` with each piece of the text. A `pool` may help to format it.
void WriteResult(const Result& result, ResultFormat format,
                 absl::FunctionRef<void(std::string_view)> write, ThreadPool* pool = nullptr);
void WriteResult(const SpooledResult& result, ResultFormat format,
                 absl::FunctionRef<void(std::string_view)> write, ThreadPool* pool = nullptr);

// Returns `text` as a JSON string, escaped and in double quotes.
std::string JsonString(std::string_view text);

}  // namespace qe
