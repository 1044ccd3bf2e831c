#include "engine/io/result.h"

#include <algorithm>
#include <cmath>

#include "fmt/core.h"

#include "engine/base/text.h"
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

std::string CsvText(const std::string& text) {
  return text.empty() || text.find_first_of(",\"\r\n") != std::string::npos ? Quote(text, '"')
                                                                            : text;
}

void WriteCsv(const Result& result, Write write) {
  const auto heading = [&](size_t i) {
    // A reader picks its delimiter from the header.
    const std::string& name = result.columns[i].name;
    return name.find_first_of("\t;|") != std::string::npos ? Quote(name, '"') : CsvText(name);
  };
  write(Line(result, ",", heading) + '\n');
  for (size_t row = 0; row < result.rows(); ++row) {
    const auto cell = [&](size_t i) {
      const Value value = result.At(row, i);
      return value.is_null() ? "" : CsvText(FormatValue(value, result.columns[i].type));
    };
    write(Line(result, ",", cell) + '\n');
  }
}

std::string JsonValue(const Value& value, DataType type) {
  if (value.is_null()) return "null";
  // JSON has no number for NaN or an infinity.
  const bool bare =
      type == kDouble ? std::isfinite(value.real()) : IsNumeric(type) || type == kBoolean;
  return bare ? FormatValue(value, type) : JsonString(FormatValue(value, type));
}

void WriteJson(const Result& result, Write write) {
  if (result.rows() == 0) return write("[]\n");
  write("[\n");
  for (size_t row = 0; row < result.rows(); ++row) {
    const auto member = [&](size_t i) {
      return JsonString(result.columns[i].name) + ": " +
             JsonValue(result.At(row, i), result.columns[i].type);
    };
    write("  {" + Line(result, ", ", member) + (row + 1 < result.rows() ? "},\n" : "}\n"));
  }
  write("]\n");
}

}  // namespace

std::string JsonString(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    if (static_cast<unsigned char>(c) < ' ') {
      quoted += fmt::format("\\u{:04x}", int{c});
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

void WriteResult(const Result& result, ResultFormat format, Write write, ThreadPool* pool) {
  if (result.promql) {
    if (format != ResultFormat::kJson) return WriteResult(Tabulated(*result.promql), format, write);
    ThreadPool one_thread(1);
    return WriteApiResponse(*result.promql, pool != nullptr ? *pool : one_thread, write);
  }
  switch (format) {
    case ResultFormat::kTable: return WriteTable(result, write);
    case ResultFormat::kCsv: return WriteCsv(result, write);
    case ResultFormat::kJson: return WriteJson(result, write);
  }
}

}  // namespace qe
