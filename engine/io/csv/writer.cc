#include "engine/io/csv/writer.h"

#include "engine/io/csv/exact.h"

namespace qe {

void WriteCsv(const ResultPieces& result, CsvStyle style, ThreadPool& pool, WriteText write) {
  const CsvLineWriter lines(result.columns, style);
  bool marks = style.is_marked;
  if (style.header) write(lines.Header(marks));
  size_t tried_for_mark = 0;
  result.for_each([&](const ColumnarBatch& piece) {
    std::string start;
    size_t first = 0;
    for (std::string scratch; marks && first < piece.rows && tried_for_mark < kMarkedRows;
         ++tried_for_mark)
      lines.AppendRow(piece, first++, start, scratch, marks);
    if (!start.empty()) write(start);
    const auto append_row = [&](size_t row, std::string& text, std::string& scratch) {
      bool is_marked = false;
      lines.AppendRow(piece, first + row, text, scratch, is_marked);
    };
    WriteRows(piece.rows - first, pool, append_row, write);
  });
}

}  // namespace qe
