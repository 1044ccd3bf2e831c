#include "engine/io/table_writer.h"

#include <algorithm>
#include <numeric>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr std::string_view kEllipsis = "…";
constexpr size_t kSeparatorWidth = 3;
constexpr size_t kNarrowestText = 16;

// The start of printable `text` and an ellipsis, in at most `width` columns.
std::string Cut(std::string_view text, size_t width) {
  size_t end = 0;
  for (size_t used = 1; end < text.size();) {
    size_t next = end + 1;
    while (next < text.size() && IsUtf8Continuation(text[next])) ++next;
    used += DisplayWidth(text.substr(end, next - end));
    if (used > width) break;
    end = next;
  }
  return std::string(text.substr(0, end)).append(kEllipsis);
}

class TableWriter {
 public:
  TableWriter(const ResultPieces& result, TableRoom room) : result_(result) {
    result.for_each([&](const ColumnarBatch& piece) { rows_ += piece.rows; });
    shown_rows_ = std::min(room.rows, rows_);
    for (size_t i = 0; i < result.columns.size(); ++i) widths_.push_back(DisplayWidth(Heading(i)));
    ForEachShownRow([&](const ColumnarBatch& piece, size_t row) {
      for (size_t i = 0; i < widths_.size(); ++i)
        widths_[i] = std::max(widths_[i], DisplayWidth(Cell(piece, row, i)));
    });
    Narrow(room.width);
  }

  bool Write(absl::FunctionRef<void(std::string_view)> write) const {
    write(Line(" | ", [&](size_t i) { return Heading(i); }));
    write(Line("-+-", [&](size_t i) { return std::string(widths_[i], '-'); }));
    size_t written = 0;
    ForEachShownRow([&](const ColumnarBatch& piece, size_t row) {
      write(Line(" | ", [&](size_t i) { return Cell(piece, row, i); }));
      if (++written == head_rows() && shown_rows_ < rows_)
        write(Line(" | ", [](size_t) { return std::string(kEllipsis); }));
    });
    std::string notes;
    if (shown_rows_ < rows_) notes += fmt::format(", {} shown", shown_rows_);
    if (widths_.size() < result_.columns.size())
      notes += fmt::format("; {} columns, {} shown", result_.columns.size(), widths_.size());
    if (cuts_text_) notes += "; long text is cut";
    write(fmt::format("({} row{}{})\n", rows_, rows_ == 1 ? "" : "s", notes));
    return notes.empty();
  }

 private:
  size_t head_rows() const { return (shown_rows_ + 1) / 2; }

  std::string Heading(size_t i) const { return Printable(result_.columns[i].name); }

  void ForEachShownRow(
      absl::FunctionRef<void(const ColumnarBatch& piece, size_t row)> visit) const {
    const size_t tail = rows_ - (shown_rows_ - head_rows());
    size_t number = 0;
    result_.for_each([&](const ColumnarBatch& piece) {
      for (size_t row = 0; row < piece.rows; ++row, ++number) {
        if (number < head_rows() || number >= tail) visit(piece, row);
      }
    });
  }

  std::string Cell(const ColumnarBatch& piece, size_t row, size_t i) const {
    const Value value = piece.columns[i].At(row);
    return value.is_null() ? "NULL" : Printable(FormatValue(value, result_.columns[i].type));
  }

  size_t WidthOf(size_t i, size_t text_width) const {
    return result_.columns[i].type == kVarchar ? std::min(widths_[i], text_width) : widths_[i];
  }

  size_t ColumnsThatFit(size_t room, size_t text_width) const {
    size_t used = 0;
    for (size_t i = 0; i < widths_.size(); ++i) {
      used += WidthOf(i, text_width) + (i == 0 ? 0 : kSeparatorWidth);
      if (used > room) return i;
    }
    return widths_.size();
  }

  void Narrow(size_t room) {
    if (ColumnsThatFit(room, SIZE_MAX) == widths_.size()) return;
    widths_.resize(std::max<size_t>(ColumnsThatFit(room, kNarrowestText), 1));
    size_t text_width = kNarrowestText;
    while (text_width < room && ColumnsThatFit(room, text_width + 1) == widths_.size())
      ++text_width;
    for (size_t i = 0; i < widths_.size(); ++i) {
      cuts_text_ |= WidthOf(i, text_width) < widths_[i];
      widths_[i] = WidthOf(i, text_width);
    }
  }

  std::string Line(std::string_view separator, absl::FunctionRef<std::string(size_t)> cell) const {
    std::string line;
    for (size_t i = 0; i < widths_.size(); ++i) {
      std::string text = cell(i);
      if (DisplayWidth(text) > widths_[i]) text = Cut(text, widths_[i]);
      const std::string padding(widths_[i] - std::min(widths_[i], DisplayWidth(text)), ' ');
      if (i > 0) line += separator;
      if (IsNumeric(result_.columns[i].type)) {
        line += padding + text;
      } else {
        line += i + 1 == widths_.size() ? text : text + padding;
      }
    }
    return line + '\n';
  }

  const ResultPieces& result_;
  size_t rows_ = 0;
  size_t shown_rows_;
  std::vector<size_t> widths_;  // Of the columns that are shown.
  bool cuts_text_ = false;
};

}  // namespace

bool WriteTable(const ResultPieces& result, absl::FunctionRef<void(std::string_view)> write,
                TableRoom room) {
  return TableWriter(result, room).Write(write);
}

}  // namespace qe
