#include "engine/io/csv/writer.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"
#include "engine/io/csv/footer.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

bool LooksLikeFormula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  // A spreadsheet may trim a field, and some take the full-width signs too.
  text = Trim(text);
  constexpr std::array<std::string_view, 8> kSigns = {"=",      "+",      "-",      "@",
                                                      "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};
  if (std::ranges::none_of(kSigns, [&](std::string_view sign) { return text.starts_with(sign); }))
    return false;
  const bool is_negative_number = text[0] == '-' && IsDigit(text.back()) && ParseDouble(text);
  return !is_negative_number;
}

class FieldWriter {
 public:
  FieldWriter(CsvStyle style, bool quotes_any_delimiter) : safe_(style.spreadsheet_safe) {
    for (const unsigned char c : std::string_view(quotes_any_delimiter ? "\"\r\n,\t;|" : "\"\r\n"))
      needs_quotes_[c] = true;
    needs_quotes_[static_cast<unsigned char>(style.delimiter)] = true;
  }

  void Append(std::string_view field, std::string& text, bool must_quote = false) const {
    if (safe_ && LooksLikeFormula(field)) {
      text += Quote('\'' + std::string(field), '"');
    } else if (must_quote || field.empty() || Trim(field).size() != field.size() ||
               std::ranges::any_of(field, [&](unsigned char c) { return needs_quotes_[c]; })) {
      text += Quote(field, '"');
    } else {
      text += field;
    }
  }

 private:
  bool safe_;
  std::array<bool, 256> needs_quotes_{};
};

}  // namespace

void WriteCsv(const Result& result, CsvStyle style, ThreadPool& pool, WriteText write) {
  if (style.header) {
    // A reader picks its delimiter from the header.
    const FieldWriter names(style, /*quotes_any_delimiter=*/true);
    std::string header;
    for (const ColumnDefinition& column : result.columns) {
      if (!header.empty()) header += style.delimiter;
      names.Append(column.name, header);
    }
    write(header + '\n');
  }
  // A spreadsheet that splits at another delimiter would find a formula in `a;=1+1`.
  // A reader would take a lone column's name for a title over `a;b`.
  const FieldWriter fields(style, style.spreadsheet_safe || result.columns.size() == 1);
  const auto append_row = [&](size_t row, std::string& text, std::string& scratch) {
    bool is_first = style.marks_rows;
    for (size_t i = 0; i < result.columns.size(); ++i) {
      if (i > 0) text += style.delimiter;
      const FlatColumn& column = result.data.columns[i];
      if (column.IsNull(row)) continue;
      const std::string_view cell = CellText(column, row, result.columns[i].type, scratch);
      const bool is_near_end = row + kMostFooterLines >= result.rows();
      fields.Append(cell, text,
                    is_first && (cell.starts_with("# ") || (is_near_end && MayStartFooter(cell))));
      is_first = false;
    }
    text += '\n';
  };
  WriteRows(result.rows(), pool, append_row, write);
}

}  // namespace qe
