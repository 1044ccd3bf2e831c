#include "engine/io/csv/mark_survey.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/io/csv/footer.h"
#include "engine/io/files/file.h"
#include "engine/io/row_text.h"
#include "engine/io/text/respelling.h"
#include "engine/io/text/type_guess.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr size_t kEndRows = 100;

}  // namespace

MarkSurvey::MarkSurvey(std::span<const ColumnDefinition> columns, CsvStyle style)
    : columns_(columns), style_(style), lines_(columns, style) {
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].type == kVarchar || (style.delimiter == ';' && IsNumeric(columns[i].type)))
      open_.push_back({i});
  }
}

void MarkSurvey::Add(const ColumnarBatch& piece) {
  if (is_doubtful_) return;
  is_doubtful_ = HasDoubtfulRow(piece);
  for (auto column = open_.begin(); column != open_.end();)
    column = Inspect(piece, *column) ? column + 1 : open_.erase(column);
  KeepEnds(piece);
}

// The text '1,5' could be read as a number, and among semicolons 1.234 as a whole one.
bool MarkSurvey::Inspect(const ColumnarBatch& piece, OpenColumn& column) {
  const DataType type = columns_[column.index].type;
  const FlatColumn& values = piece.columns[column.index];
  std::string scratch;
  for (size_t row = 0; row < piece.rows; ++row) {
    if (values.IsNull(row)) continue;
    const std::string_view cell = Trim(CellText(values, row, type, scratch));
    if (cell.empty() || IsMissingMarker(cell)) continue;
    if (!column.plain.Add(cell)) {
      is_doubtful_ |= IsValue(LookOf(cell)) && !std::ranges::all_of(cell, IsDigit);
      return false;
    }
    is_doubtful_ |= style_.delimiter == ';' && column.plain.fraction_digits() == 3;
    if (type != kVarchar && type != kDouble) return false;  // All its values have as many decimals.
  }
  return true;
}

// Anywhere in a file, a line can pass for a comment or for the header again.
bool MarkSurvey::HasDoubtfulRow(const ColumnarBatch& piece) const {
  const std::string& name = columns_[0].name;
  const DataType type = columns_[0].type;
  // A column such as that of SELECT 1 has a name that could be one of its values.
  if (type != kVarchar && !ParseValue(name, type)) return false;
  std::string scratch;
  for (size_t row = 0; row < piece.rows; ++row) {
    if (piece.columns[0].IsNull(row)) continue;
    const std::string_view cell = CellText(piece.columns[0], row, type, scratch);
    if (cell.starts_with('#') || Trim(WithoutByteOrderMark(cell)) == Trim(name)) return true;
  }
  return false;
}

void MarkSurvey::KeepEnds(const ColumnarBatch& piece) {
  bool marks = false;
  std::string scratch;
  for (size_t row = 0; row < piece.rows; ++row) {
    if (ends_.size() >= kEndRows && piece.rows - row > kEndRows) row = piece.rows - kEndRows;
    lines_.AppendRow(piece, row, ends_.emplace_back(), scratch, marks);
  }
  if (ends_.size() > 2 * kEndRows) ends_.erase(ends_.begin() + kEndRows, ends_.end() - kEndRows);
}

// Asks the reader what it makes of the first and last lines, which are all that it judges by.
bool MarkSurvey::HasDoubtfulEnds() const try {
  bool marks = false;
  std::string text = style_.header ? lines_.Header(marks) : "";
  const size_t first_row = text.size();
  for (const std::string& line : ends_) text += line;
  FileOptions options;
  if (!style_.header) {
    // Such a file needs options to be read in any case.
    options.header = false;
    options.delimiter = style_.delimiter;
  }
  const CsvHeader header("", text, 0, options);
  const bool is_tab_with_quotes = style_.delimiter == '\t' && text.find('"') != std::string::npos;
  if (!header.is_as_qe_writes() || header.end() != first_row || is_tab_with_quotes ||
      header.names().size() != columns_.size() ||
      (header.names().size() > 1 && header.dialect().delimiter != style_.delimiter) ||
      WithoutByteOrderMark(text).size() < text.size() ||
      (header.first_row() && LabelledTotals(0, *header.first_row())))
    return true;
  const CsvFooter footer =
      FindFooter(std::string_view(text).substr(first_row), header, header.dialect(), options);
  return footer.remarks || footer.totals || footer.doubtful || footer.undecided;
} catch (const TextFault&) {
  return true;
}

}  // namespace qe
