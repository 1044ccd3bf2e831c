#include "tools/shell/vertical_view.h"

#include <algorithm>
#include <string>
#include <vector>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/types/value_text.h"

namespace qe::tools {

void WriteVertically(const ResultPieces& result, absl::FunctionRef<void(std::string_view)> write) {
  std::vector<std::string> labels;
  size_t width = 0;
  for (const ColumnDefinition& column : result.columns)
    width = std::max(width, DisplayWidth(labels.emplace_back(Printable(column.name))));
  for (std::string& label : labels) label.append(width - DisplayWidth(label), ' ');

  size_t rows = 0;
  result.for_each([&](const ColumnarBatch& piece) {
    for (size_t row = 0; row < piece.rows; ++row) {
      Checkpoint();
      std::string text = fmt::format("-[ row {} ]-\n", ++rows);
      for (size_t i = 0; i < labels.size(); ++i) {
        const Value value = piece.columns[i].At(row);
        const std::string cell =
            value.is_null() ? "NULL" : Printable(FormatValue(value, result.columns[i].type));
        text += labels[i] + (cell.empty() ? " |" : " | ") + cell + '\n';
      }
      write(text);
    }
  });
  write(fmt::format("({} row{})\n", rows, rows == 1 ? "" : "s"));
}

}  // namespace qe::tools
