#include "engine/io/csv/line_writer.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/io/csv/exact.h"
#include "engine/io/row_text.h"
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

}  // namespace

// A reader picks its delimiter from the first line, and would take a lone column's name for a
// title over `a;b`. A spreadsheet that splits at another delimiter would find a formula in
// `a;=1+1`.
CsvLineWriter::CsvLineWriter(std::span<const ColumnDefinition> columns, CsvStyle style)
    : columns_(columns),
      style_(style),
      in_names_(BytesToQuote(/*any_delimiter=*/true)),
      in_fields_(BytesToQuote(style.spreadsheet_safe || columns.size() == 1)) {}

CsvLineWriter::QuotedBytes CsvLineWriter::BytesToQuote(bool any_delimiter) const {
  QuotedBytes quoted{};
  for (const unsigned char c : std::string_view(any_delimiter ? "\"\r\n,\t;|" : "\"\r\n"))
    quoted[c] = true;
  quoted[static_cast<unsigned char>(style_.delimiter)] = true;
  return quoted;
}

void CsvLineWriter::AppendField(std::string_view field, const QuotedBytes& quoted, bool must_quote,
                                std::string& text) const {
  if (style_.spreadsheet_safe && LooksLikeFormula(field)) {
    text += Quote('\'' + std::string(field), '"');
  } else if (must_quote || field.empty() || Trim(field).size() != field.size() ||
             std::ranges::any_of(field, [&](unsigned char c) { return quoted[c]; })) {
    text += Quote(field, '"');
  } else {
    text += field;
  }
}

bool CsvLineWriter::TakesMark(std::string_view field, bool& is_wanted) const {
  if (!is_wanted || MayNeedQuotes(field, style_.delimiter) ||
      (style_.spreadsheet_safe && LooksLikeFormula(field)))
    return false;
  is_wanted = false;
  return true;
}

std::string CsvLineWriter::Header(bool& marks) const {
  std::string text;
  for (const ColumnDefinition& column : columns_) {
    const bool is_first = text.empty();
    if (!is_first) text += style_.delimiter;
    const bool must_quote = marks && is_first;
    const bool bears_mark = TakesMark(column.name, marks);
    AppendField(column.name, in_names_, must_quote || bears_mark, text);
  }
  return text + '\n';
}

void CsvLineWriter::AppendRow(const ColumnarBatch& rows, size_t row, std::string& text,
                              std::string& scratch, bool& marks) const {
  const QuotedBytes& quoted = marks ? in_names_ : in_fields_;
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (i > 0) text += style_.delimiter;
    const FlatColumn& column = rows.columns[i];
    if (column.IsNull(row)) continue;
    const std::string_view cell = CellText(column, row, columns_[i].type, scratch);
    AppendField(cell, quoted, TakesMark(cell, marks), text);
  }
  text += '\n';
}

}  // namespace qe
