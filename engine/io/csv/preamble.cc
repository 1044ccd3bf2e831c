#include "engine/io/csv/preamble.h"

#include <algorithm>
#include <vector>

namespace qe {
namespace {

constexpr size_t kMostTitleLines = 20;
constexpr size_t kMostDetailLines = 60;

bool IsTitle(const CsvSample& line) { return line.filled() < 2 || line.IsSparse(); }

// Whether the lines are a header over rows that have numbers or dates in one column.
bool FormTable(std::span<const CsvLine> lines) {
  if (lines.size() < 3 || lines[0].filled < 2 || lines[0].HasValue()) return false;
  const RowShape shape(lines.subspan(1), lines[0].width());
  return std::ranges::all_of(lines.subspan(1), [&](const CsvLine& line) {
    return line.width() >= lines[0].width() && line.IsEmptyFrom(lines[0].width()) &&
           shape.CountValues(line) > 0;
  });
}

// Whether `table` starts with the file's header, so that the lines `above` it are no part of it.
bool FollowsDetails(const CsvSample& table, std::span<const CsvLine> above, bool stands_apart) {
  const std::vector<CsvLine>& lines = table.lines();
  if (lines.size() < 2 || table.filled() < 2 || !table.IsAsWide(lines[1]) || !table.CouldBeNames())
    return false;
  const RowShape shape = table.ShapeFrom(1);
  const size_t named_values = shape.CountWords(lines[0]);
  const size_t most_filled = std::ranges::max(above, {}, &CsvLine::filled).filled;
  const bool is_wider = table.filled() > most_filled;
  if (!stands_apart) {
    // Only names with their values, as in "Currency,GBP", are told from a header without a gap.
    return is_wider && most_filled == 2 && !lines[0].HasValue() && lines.size() > 2 &&
           named_values == shape.value_columns() && named_values > 0 &&
           (named_values > 1 || above.size() > 1 || above[0].HasValue());
  }
  if (is_wider)
    return named_values > 0 || !table.IsAsWide(above[0]) || table.filled() > most_filled + 1;
  const auto is_row = [&](const CsvLine& line) {
    return table.IsAsWide(line) && shape.CountWords(line) == 0;
  };
  // Otherwise this may be one table, with a gap above a row that has a word among its numbers.
  const bool starts_with_names = !above[0].HasValue() && table.IsAsWide(above[0]) &&
                                 above[0].filled > 1 && (above.size() < 2 || named_values < 2);
  return named_values > 0 && named_values == shape.value_columns() && !starts_with_names &&
         std::ranges::none_of(above.subspan(1), is_row) && !FormTable(above);
}

}  // namespace

size_t SkipBlankLines(std::string_view text, size_t begin) {
  const size_t first = text.find_first_not_of(" \t\r\n", begin);
  if (first == std::string_view::npos) return text.size();
  return std::max(begin, text.find_last_of("\r\n", first) + 1);  // npos wraps to 0.
}

CsvSample CsvPreamble::SampleAt(size_t at) const {
  CsvDialect dialect = dialect_;
  dialect.delimiter =
      delimiter_ ? *delimiter_ : CommonestDelimiter(text_.substr(at), dialect.quote);
  return {text_, dialect, at};
}

// A line break between quotes ends no line.
size_t CsvPreamble::NextRecord(size_t at) const {
  for (bool quoted = false; at < text_.size() && (quoted || !IsLineBreak(text_[at])); ++at)
    quoted ^= dialect_.quote != 0 && text_[at] == dialect_.quote;
  return NextLineStart(text_, at);
}

size_t CsvPreamble::SkipComments(size_t begin, bool has_header) const {
  const std::string_view start = text_.substr(begin);
  const bool has_other_mark = has_header && (start.starts_with("// ") || start.starts_with("% "));
  const char mark = dialect_.comment.value_or(has_other_mark ? start[0] : '#');
  for (size_t at = begin;;) {
    if (mark == 0 || at == text_.size() || text_[at] != mark) return at;
    const size_t next = SkipBlankLines(text_, NextLineStart(text_, at));
    if (!dialect_.comment) {
      const bool is_prose =
          text_.substr(at).starts_with("# ") || text_.substr(at).starts_with("##");
      const CsvSample table = SampleAt(at);
      // In "#,name" over "#1,Ann", the mark is part of the table.
      const bool heads_table = table.filled() > 1 && table.IsEven();
      const bool is_last = next == text_.size() || text_[next] != mark;
      if (!has_header || !is_last ? !is_prose && (heads_table || (!has_header && table.IsEven()))
                                  : IsHeaderNotComment(at, next))
        return at;
    }
    at = next;
  }
}

bool CsvPreamble::IsHeaderNotComment(size_t line, size_t next) const {
  const CsvSample table = SampleAt(line);
  const std::vector<CsvLine>& lines = table.lines();
  if (next == text_.size()) return true;
  if (lines.size() < 2 || !table.IsAsWide(lines[1])) return false;
  // A comment that a spreadsheet has padded.
  if (table.width() > 1 && lines[0].IsEmptyFrom(1)) return false;
  const CsvSample rest = SampleAt(next);
  if (rest.width() > lines[1].width()) return false;  // The table has another delimiter.
  // "% done,name" is far more often a header than a comment.
  if (text_[line] == '%' && table.width() > 1 && !lines[0].has_spaced_field) return true;
  if (rest.ShapeFrom(1).CountWords(lines[1]) > 0) return false;
  if (lines[1].HasValue() && (lines.size() == 2 || !rest.CouldBeNames() || rest.StartsWithData()))
    return true;
  // All is text from here on, so only the line's own spelling can tell.
  if (text_[line] != '#')
    return text_[line] == '%' && lines[0].has_spaced_field == lines[1].has_spaced_field;
  if (!text_.substr(line).starts_with("# ")) return true;
  // Above one column, only a first line as short as "# of seats" could be its name.
  const bool is_too_long = line > 0 || std::ranges::count(lines[0].fields[0], ' ') > 2;
  if ((table.width() == 1 && is_too_long) || lines[1].HasValue() ||
      lines[0].has_spaced_field != lines[1].has_spaced_field)
    return false;
  throw TextFault{line, line, "this line could be a comment, or the header",
                  "set option comment to '#', or to '' if the file has no comments"};
}

size_t CsvPreamble::SkipTitleAndDetails(size_t begin) const {
  const CsvSample first = SampleAt(begin);
  // A data frame's index has no name.
  if (first.width() > 1 && first.lines()[0].fields[0].empty() && !first.IsSparse() &&
      first.filled() + 1 == first.width())
    return begin;
  if (const std::optional<size_t> header = SkipDetails(begin)) return *header;
  return SkipTitle(begin);
}

std::optional<size_t> CsvPreamble::SkipDetails(size_t begin) const {
  std::vector<CsvLine> above;
  bool stands_apart = false;
  size_t at = begin;
  for (size_t line = 0; line < kMostDetailLines && at < text_.size(); ++line, at = NextRecord(at)) {
    CsvDialect dialect = dialect_;
    dialect.delimiter = delimiter_.value_or(CommonestDelimiter(text_.substr(at), dialect.quote));
    std::optional<CsvLine> own;
    try {
      own.emplace(CsvRecords(text_, dialect, at).Next());
    } catch (const TextFault&) {
      break;
    }
    if (own->filled == 0) {
      stands_apart = true;
      continue;
    }
    // The cheap tests come first, since most files are one table from their first line on.
    const bool may_be_header =
        !above.empty() && (stands_apart || (own->filled > above[0].filled && own->filled > 2));
    if (may_be_header && FollowsDetails(SampleAt(at), above, stands_apart)) {
      if (!FormTable(above)) return at;
      throw TextFault{at, at, "a second table seems to start here",
                      "set option skip to the number of lines above the header, which may be 0"};
    }
    above.push_back(*std::move(own));
    stands_apart = false;
  }
  return std::nullopt;
}

size_t CsvPreamble::SkipTitle(size_t begin) const {
  const CsvSample first = SampleAt(begin);
  if (!IsTitle(first)) return begin;
  bool stands_apart = false;
  size_t at = NextRecord(begin);
  for (size_t line = 1; line < kMostTitleLines && at < text_.size(); ++line) {
    const CsvSample table = SampleAt(at);
    if (table.starts_empty() || IsTitle(table)) {
      stands_apart = table.starts_empty();
      at = NextRecord(at);
      continue;
    }
    const std::vector<CsvLine>& lines = table.lines();
    if (lines.size() < 2 || !table.IsAsWide(lines[1]) || table.filled() <= first.filled()) break;
    if (stands_apart ? table.CouldBeNames() : !lines[0].HasValue() && table.HasMostlyDataBelow())
      return at;
    if (first.width() > 1 || !table.IsEven()) break;
    // With skip=0, commas would still part the values of "price" over "1,5".
    const bool has_commas =
        !delimiter_ && CommonestDelimiter(text_.substr(at), dialect_.quote) == ',';
    throw TextFault{
        begin, begin, "this line could be a title, or the name of the only column",
        has_commas ? "set option skip to the number of lines above the header, or delimiter to "
                     "';' for one column"
                   : "set option skip to the number of lines above the header, which may be 0"};
  }
  return begin;
}

}  // namespace qe
