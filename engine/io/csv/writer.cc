#include "engine/io/csv/writer.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"
#include "engine/io/csv/exact.h"
#include "engine/io/csv/footer.h"
#include "engine/io/files/file.h"
#include "engine/io/text/respelling.h"
#include "engine/io/text/type_guess.h"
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

class LineWriter {
 public:
  // A reader picks its delimiter from the first line, and would take a lone column's name for a
  // title over `a;b`. A spreadsheet that splits at another delimiter would find a formula in
  // `a;=1+1`.
  LineWriter(const Result& result, CsvStyle style)
      : result_(result),
        style_(style),
        names_(style, /*quotes_any_delimiter=*/true),
        fields_(style, style.spreadsheet_safe || result.columns.size() == 1) {}

  // While `marks` is set, these two look for a field to bear the mark that exact.h describes.
  std::string Header(bool& marks) const {
    std::string text;
    for (const ColumnDefinition& column : result_.columns) {
      const bool is_first = text.empty();
      if (!is_first) text += style_.delimiter;
      const bool must_quote = marks && is_first;
      const bool bears_mark = TakesMark(column.name, marks);
      names_.Append(column.name, text, must_quote || bears_mark);
    }
    return text + '\n';
  }

  void AppendRow(size_t row, std::string& text, std::string& scratch, bool& marks) const {
    const FieldWriter& fields = marks ? names_ : fields_;
    for (size_t i = 0; i < result_.columns.size(); ++i) {
      if (i > 0) text += style_.delimiter;
      const FlatColumn& column = result_.data.columns[i];
      if (column.IsNull(row)) continue;
      const std::string_view cell = CellText(column, row, result_.columns[i].type, scratch);
      fields.Append(cell, text, TakesMark(cell, marks));
    }
    text += '\n';
  }

  // Whether the reader could take the file for anything but these names and rows.
  bool NeedsMark() const {
    for (size_t i = 0; i < result_.columns.size(); ++i) {
      if (CouldBeRespelled(i)) return true;
    }
    return HasDoubtfulRow() || HasDoubtfulEnds();
  }

 private:
  bool TakesMark(std::string_view field, bool& is_wanted) const {
    if (!is_wanted || MayNeedQuotes(field, style_.delimiter) ||
        (style_.spreadsheet_safe && LooksLikeFormula(field)))
      return false;
    is_wanted = false;
    return true;
  }

  // The text '1,5' could be read as a number, and among semicolons 1.234 as a whole one.
  bool CouldBeRespelled(size_t i) const {
    const DataType type = result_.columns[i].type;
    if (type != kVarchar && !(style_.delimiter == ';' && IsNumeric(type))) return false;
    std::string scratch;
    TypeGuess plain;
    for (size_t row = 0; row < result_.rows(); ++row) {
      if (result_.data.columns[i].IsNull(row)) continue;
      const std::string_view cell = Trim(CellText(result_.data.columns[i], row, type, scratch));
      if (cell.empty() || IsMissingMarker(cell)) continue;
      if (!plain.Add(cell)) return IsValue(LookOf(cell)) && !std::ranges::all_of(cell, IsDigit);
      if (style_.delimiter == ';' && plain.fraction_digits() == 3) return true;
      if (type != kVarchar && type != kDouble) break;  // All its values have as many decimals.
    }
    return false;
  }

  // Anywhere in a file, a line can pass for a comment or for the header again.
  bool HasDoubtfulRow() const {
    const std::string& name = result_.columns[0].name;
    const DataType type = result_.columns[0].type;
    // A column such as that of SELECT 1 has a name that could be one of its values.
    if (type != kVarchar && !ParseValue(name, type)) return false;
    std::string scratch;
    for (size_t row = 0; row < result_.rows(); ++row) {
      if (result_.data.columns[0].IsNull(row)) continue;
      const std::string_view cell = CellText(result_.data.columns[0], row, type, scratch);
      if (cell.starts_with('#') || Trim(WithoutByteOrderMark(cell)) == Trim(name)) return true;
    }
    return false;
  }

  // Asks the reader what it makes of the first and last lines, which are all that it judges by.
  bool HasDoubtfulEnds() const try {
    constexpr size_t kEndRows = 100;
    bool marks = false;
    std::string text = style_.header ? Header(marks) : "";
    const size_t first_row = text.size();
    std::string scratch;
    for (size_t row = 0; row < result_.rows(); ++row) {
      if (row == kEndRows && result_.rows() > 2 * kEndRows) row = result_.rows() - kEndRows;
      AppendRow(row, text, scratch, marks);
    }
    FileOptions options;
    if (!style_.header) {
      // Such a file needs options to be read in any case.
      options.header = false;
      options.delimiter = style_.delimiter;
    }
    const CsvHeader header("", text, 0, options);
    const bool is_tab_with_quotes = style_.delimiter == '\t' && text.find('"') != std::string::npos;
    if (!header.is_as_qe_writes() || header.end() != first_row || is_tab_with_quotes ||
        header.names().size() != result_.columns.size() ||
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

  const Result& result_;
  CsvStyle style_;
  FieldWriter names_;
  FieldWriter fields_;
};

}  // namespace

void WriteCsv(const Result& result, CsvStyle style, ThreadPool& pool, WriteText write) {
  const LineWriter lines(result, style);
  bool marks = style.marks_rows && !result.columns.empty() && lines.NeedsMark();
  std::string start = style.header ? lines.Header(marks) : "";
  size_t first = 0;
  for (std::string scratch; marks && first < std::min(result.rows(), kMarkedRows); ++first)
    lines.AppendRow(first, start, scratch, marks);
  if (!start.empty()) write(start);
  const auto append_row = [&](size_t row, std::string& text, std::string& scratch) {
    bool is_marked = false;
    lines.AppendRow(first + row, text, scratch, is_marked);
  };
  WriteRows(result.rows() - first, pool, append_row, write);
}

}  // namespace qe
