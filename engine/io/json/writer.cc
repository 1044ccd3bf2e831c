#include "engine/io/json/writer.h"

#include <cmath>

#include "fmt/core.h"

#include "engine/functions/json_text.h"
#include "engine/storage/column_items.h"

namespace qe {
namespace {

void AppendString(std::string_view string, std::string& text) {
  text += '"';
  size_t copied = 0;
  for (size_t i = 0; i < string.size(); ++i) {
    const auto c = static_cast<unsigned char>(string[i]);
    if (c >= ' ' && c != '"' && c != '\\') continue;
    text += string.substr(copied, i - copied);
    text += c < ' ' ? fmt::format("\\u{:04x}", c) : std::string{'\\', string[i]};
    copied = i + 1;
  }
  text += string.substr(copied);
  text += '"';
}

void AppendValue(const FlatColumn& column, size_t row, DataType type, std::string& text,
                 std::string& scratch) {
  if (column.IsNull(row)) {
    text += "null";
    return;
  }
  if (IsNested(type)) return AppendJson(ItemAt(column, row, type), type, text);
  // JSON has no number for NaN or an infinity.
  const bool bare = type == kDouble ? std::isfinite(column.values<double>()[row])
                                    : IsNumeric(type) || type == kBoolean;
  const std::string_view cell = CellText(column, row, type, scratch);
  if (bare) {
    text += cell;
  } else {
    AppendString(cell, text);
  }
}

// Returns how many it wrote. In an array, what follows the last one is left to the caller.
size_t WriteObjects(const ResultPieces& result, bool in_array, ThreadPool& pool, WriteText write) {
  std::vector<std::string> keys;
  keys.reserve(result.columns.size());
  for (const ColumnDefinition& column : result.columns)
    keys.push_back((keys.empty() ? "" : ", ") + JsonString(column.name) + ": ");
  size_t written = 0;
  result.for_each([&](const ColumnarBatch& piece) {
    const auto append_row = [&](size_t row, std::string& text, std::string& scratch) {
      if (in_array) text += written + row == 0 ? "[\n  " : ",\n  ";
      text += '{';
      for (size_t i = 0; i < keys.size(); ++i) {
        text += keys[i];
        AppendValue(piece.columns[i], row, result.columns[i].type, text, scratch);
      }
      text += in_array ? "}" : "}\n";
    };
    WriteRows(piece.rows, pool, append_row, write);
    written += piece.rows;
  });
  return written;
}

}  // namespace

std::string JsonString(std::string_view text) {
  std::string quoted;
  AppendString(text, quoted);
  return quoted;
}

void WriteJsonArray(const ResultPieces& result, ThreadPool& pool, WriteText write) {
  write(WriteObjects(result, /*in_array=*/true, pool, write) == 0 ? "[]\n" : "\n]\n");
}

void WriteJsonLines(const ResultPieces& result, ThreadPool& pool, WriteText write) {
  WriteObjects(result, /*in_array=*/false, pool, write);
}

}  // namespace qe
