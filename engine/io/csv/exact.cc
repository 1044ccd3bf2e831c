#include "engine/io/csv/exact.h"

#include <algorithm>

#include "engine/io/csv/sample.h"

namespace qe {
namespace {

// In a marked header the first name is quoted, so any delimiter can be told by its place.
char DelimiterOfMarkedLine(std::string_view text) {
  bool quoted = false;
  for (const char c : text.starts_with('"') ? text : "") {
    quoted ^= c == '"';
    if (!quoted && c != '"') return IsLineBreak(c) ? ',' : c;
  }
  return CommonestDelimiter(text, '"');
}

}  // namespace

bool MayNeedQuotes(std::string_view field, char delimiter) {
  // SPREADSHEET_SAFE quotes the values that it gives an apostrophe.
  return field.empty() || Trim(field).size() != field.size() || field[0] == '\'' ||
         field.find_first_of("\"\r\n,\t;|") != std::string_view::npos ||
         field.find(delimiter) != std::string_view::npos;
}

bool HasNeedlessQuotes(std::span<const TextField> fields, char delimiter) {
  return std::ranges::any_of(fields, [&](const TextField& field) {
    return field.quoted && !MayNeedQuotes(field.text, delimiter);
  });
}

std::optional<ExactStart> FindExactStart(std::string_view text, const FileOptions& options) try {
  constexpr size_t kCheckedBytes = size_t{16} << 10;  // Far from where `text` may be cut.
  const char delimiter = options.delimiter.value_or(DelimiterOfMarkedLine(text));
  CsvRecords records(text, {.delimiter = delimiter}, 0);
  std::span<const TextField> fields = records.Next();
  const std::string_view line = text.substr(0, records.position());
  if (!records.has_quoted_field() || !line.ends_with('\n') || line.ends_with("\r\n") ||
      (options.header != false && (!fields[0].quoted || std::ranges::any_of(fields, IsBlank))))
    return std::nullopt;

  const size_t width = fields.size();
  bool has_mark = false;
  for (size_t row = 0;; ++row, fields = records.Next()) {
    if (fields.size() != width) return std::nullopt;
    for (const TextField& field : fields) {
      if (!MayNeedQuotes(field.text, delimiter)) {
        if (field.quoted == has_mark) return std::nullopt;
        has_mark = true;
      } else if (width == 1 && !field.quoted &&
                 field.text.find_first_of("\t;|") != std::string_view::npos) {
        return std::nullopt;  // The first line is a quoted title, above another delimiter.
      }
    }
    if (row == kMarkedRows || records.position() >= std::min(text.size(), kCheckedBytes))
      return ExactStart{delimiter, has_mark};
  }
} catch (const TextFault&) {
  return std::nullopt;
}

}  // namespace qe
