#include "engine/io/result.h"

#include <algorithm>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/io/csv_writer.h"
#include "engine/io/json_writer.h"
#include "engine/io/promql_writer.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

using Write = absl::FunctionRef<void(std::string_view)>;

template <typename Cell>
std::string Line(const Result& result, std::string_view separator, Cell cell) {
  std::string line;
  for (size_t i = 0; i < result.columns.size(); ++i) {
    if (i > 0) line += separator;
    line += cell(i);
  }
  return line;
}

void WriteTable(const Result& result, Write write) {
  const auto heading = [&](size_t i) { return Printable(result.columns[i].name); };
  const auto cell = [&](size_t row, size_t i) {
    const Value value = result.At(row, i);
    return value.is_null() ? "NULL" : Printable(FormatValue(value, result.columns[i].type));
  };
  std::vector<size_t> widths;
  for (size_t i = 0; i < result.columns.size(); ++i) {
    size_t& width = widths.emplace_back(DisplayWidth(heading(i)));
    for (size_t row = 0; row < result.rows(); ++row)
      width = std::max(width, DisplayWidth(cell(row, i)));
  }
  const auto aligned = [&](const std::string& text, size_t i) {
    const std::string padding(widths[i] - DisplayWidth(text), ' ');
    if (IsNumeric(result.columns[i].type)) return padding + text;
    return i + 1 == widths.size() ? text : text + padding;
  };
  write(Line(result, " | ", [&](size_t i) { return aligned(heading(i), i); }) + '\n');
  write(Line(result, "-+-", [&](size_t i) { return std::string(widths[i], '-'); }) + '\n');
  for (size_t row = 0; row < result.rows(); ++row) {
    write(Line(result, " | ", [&](size_t i) { return aligned(cell(row, i), i); }) + '\n');
  }
  write(fmt::format("({} row{})\n", result.rows(), result.rows() == 1 ? "" : "s"));
}

}  // namespace

void WriteResult(const Result& result, ResultFormat format, Write write, ThreadPool* pool) {
  ThreadPool one_thread(1);
  ThreadPool& threads = pool != nullptr ? *pool : one_thread;
  if (result.promql) {
    if (format == ResultFormat::kJson) return WriteApiResponse(*result.promql, threads, write);
    return WriteResult(Tabulated(*result.promql), format, write, pool);
  }
  switch (format) {
    case ResultFormat::kTable: return WriteTable(result, write);
    case ResultFormat::kCsv: return WriteCsv(result, {}, threads, write);
    case ResultFormat::kJson: return WriteJsonArray(result, threads, write);
    case ResultFormat::kJsonLines: return WriteJsonLines(result, threads, write);
    case ResultFormat::kSpreadsheetCsv:
      return WriteCsv(result, {.spreadsheet_safe = true}, threads, write);
  }
}

}  // namespace qe
