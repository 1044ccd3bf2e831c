// What the CSV and JSON writers share: a cell as text, and rows in blocks.
#pragma once

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"

#include "engine/base/thread_pool.h"
#include "engine/storage/flat_column.h"

namespace qe {

using WriteText = absl::FunctionRef<void(std::string_view)>;

// Spells a cell, which must not be NULL, as FormatValue does. The result may point into `scratch`.
std::string_view CellText(const FlatColumn& column, size_t row, DataType type,
                          std::string& scratch);

using AppendRow = absl::FunctionRef<void(size_t row, std::string& text, std::string& scratch)>;

// Formats blocks of rows side by side, and writes them in order from the calling thread.
void WriteRows(size_t rows, ThreadPool& pool, AppendRow append, WriteText write);

}  // namespace qe
