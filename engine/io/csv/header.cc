#include "engine/io/csv/header.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/io/csv/preamble.h"
#include "engine/io/files/file.h"
#include "engine/io/text/text_file.h"

namespace qe {
namespace {

// A first line such as "sep=;" tells a spreadsheet the delimiter.
std::optional<char> AnnouncedDelimiter(std::string_view text) {
  if (text.size() < 6 || !text.starts_with("sep=") || !IsLineBreak(text[5])) return std::nullopt;
  if (IsNamePart(text[4]) || IsLineBreak(text[4]) || text[4] == '"') return std::nullopt;
  return text[4];
}

CsvDialect MarksOf(const FileOptions& options) {
  CsvDialect dialect;
  if (options.quote) dialect.quote = static_cast<char>(*options.quote);
  if (options.escape && static_cast<char>(*options.escape) != dialect.quote)
    dialect.escape = static_cast<char>(*options.escape);
  if (options.comment) dialect.comment = static_cast<char>(*options.comment);
  return dialect;
}

// One stray delimiter could be a comma that lacks its quotes, in a row whose last field is empty.
// So all rows must have it, or else several, with no sign that their fields have shifted.
bool RowsEndInDelimiter(const CsvSample& sample) {
  const size_t width = sample.width();
  if (width < 2 || sample.lines().size() < 2) return false;
  const std::span rows = std::span(sample.lines()).subspan(1);
  const auto has_it = [&](const CsvLine& row) {
    return row.width() > width && row.IsEmptyFrom(width);
  };
  if (has_it(rows[0]) && std::ranges::count(rows, width, &CsvLine::width) == 0) return true;
  const RowShape shape = sample.ShapeFrom(1);
  return std::ranges::count_if(rows, has_it) > 1 &&
         std::ranges::none_of(rows, [&](const CsvLine& row) {
           return has_it(row) ? row.has_spaced_field || shape.CountWords(row) > 0
                              : row.width() == width && row.fields.back().empty();
         });
}

// sqlcmd draws dashes under each name, at least as many as it has letters. A row of "-" is NULLs.
bool IsUnderlined(const CsvSample& sample) {
  if (sample.lines().size() < 2) return false;
  const std::vector<std::string>& below = sample.lines()[1].fields;
  const auto underlines = [](const std::string& dashes, const std::string& name) {
    return dashes.size() >= name.size() && dashes.find_first_not_of('-') == std::string::npos;
  };
  return std::ranges::equal(below, sample.lines()[0].fields, underlines) &&
         std::ranges::any_of(below, [](const std::string& dashes) { return dashes.size() > 2; });
}

}  // namespace

CsvHeader::CsvHeader(std::string_view file, std::string_view text, size_t begin,
                     const FileOptions& options)
    : dialect_(MarksOf(options)) {
  const size_t first = FindFirstLine(file, text, begin, options);
  CsvRecords records(text, dialect_, first);
  const std::span<const TextField> fields = records.Next();
  for (const TextField& field : fields) {
    begins_.push_back(field.begin);
    quoted_names_.push_back(field.quoted);
  }

  const CsvSample sample(text, dialect_, first);
  const bool has_header = options.header.value_or(true);
  if (has_header) {
    end_ = records.position();
    ReadNames(text, fields, sample, options);
    if (!exact_ && IsUnderlined(sample) && Trim(text.substr(end_)).starts_with('-')) {
      underline_ = {end_, NextLineStart(text, end_)};
      end_ = underline_.end;
    }
  } else {
    // In a file of one column, blank lines at the start are NULLs.
    end_ = has_comments_above_ ? first : preamble_.begin;
    names_ = DistinctNames(std::vector<std::string>(fields.size()));
  }
  if (SkipBlankLines(text, preamble_.begin) == first || dialect_.comment) preamble_ = {};
  const size_t first_row = (has_header ? 1 : 0) + (underline_.end > 0 ? 1 : 0);
  if (first_row < sample.lines().size()) first_row_ = sample.lines()[first_row];
  shape_ = sample.ShapeFrom(first_row);
  rows_start_with_hash_ =
      first_row_ && first_row_->fields[0].starts_with('#') && sample.IsAsWide(*first_row_);

  // qe writes a row of NULLs just as a spreadsheet writes an empty row, so the dialect decides.
  const std::string_view line = text.substr(0, records.position());
  is_as_qe_writes_ = first == 0 && !line.ends_with('\r') && !line.ends_with("\r\n") &&
                     underline_.end == 0 && !dialect_.spaced && !ends_in_delimiter_;
  skips_empty_rows_ = options.skip_empty_rows.value_or(!is_as_qe_writes_ && names_.size() > 1);
}

size_t CsvHeader::FindFirstLine(std::string_view file, std::string_view text, size_t begin,
                                const FileOptions& options) {
  if (begin == 0 && dialect_.quote == '"' && dialect_.escape == 0)
    exact_ = FindExactStart(text, options);
  if (exact_) {
    dialect_.delimiter = exact_->delimiter;
    dialect_.comment = dialect_.comment.value_or(0);
    return 0;
  }

  std::optional<char> delimiter = AnnouncedDelimiter(text.substr(begin));
  const size_t top = SkipBlankLines(text, begin + (delimiter ? 6 : 0));
  if (delimiter) begin = top;
  if (options.delimiter) delimiter = options.delimiter;
  if (!delimiter && Lowercase(WithoutCompressionSuffix(file)).ends_with(".tsv")) delimiter = '\t';

  const CsvPreamble preamble(text, dialect_, delimiter);
  const bool has_header = options.header.value_or(true);
  size_t first = options.skip && !options.comment ? top : preamble.SkipComments(top, has_header);
  if (first == text.size()) {
    throw TextFault{.begin = begin,
                    .end = begin,
                    .message = "the file has no header line",
                    .is_cut_short = true};
  }
  has_comments_above_ = first != top && text[top] == dialect_.comment.value_or('#');
  if (has_header && !options.skip) first = preamble.SkipTitleAndDetails(first);
  preamble_ = {begin, first};
  dialect_.delimiter = delimiter ? *delimiter : FindDelimiter(text, dialect_, first);
  return first;
}

void CsvHeader::ReadNames(std::string_view text, std::span<const TextField> fields,
                          const CsvSample& sample, const FileOptions& options) {
  const size_t begin = fields[0].begin;
  if (!options.skip && !exact_ && sample.HasNamesOnSecondLine()) {
    throw TextFault{begin, begin, "this line could be the header, or a title above it",
                    "set option skip to the number of lines above the header, which may be 0"};
  }
  if (!options.skip &&
      2 * static_cast<size_t>(std::ranges::count_if(fields, IsBlank)) > fields.size() &&
      sample.IsSparse()) {
    throw TextFault{begin, begin, "most of the header's names are empty",
                    "set option skip to the number of lines above the header, which may be 0"};
  }
  if (!options.header && !has_plain_values() && sample.StartsWithData()) {
    throw TextFault{begin, begin, "this line looks like a row, not like the columns' names",
                    "set option header to false, or to true if these are names"};
  }
  ends_in_delimiter_ =
      fields.size() > 1 && IsBlank(fields.back()) && !sample.HasValueBelow(fields.size() - 1);
  if (ends_in_delimiter_) fields = fields.first(fields.size() - 1);
  ends_in_delimiter_ |= RowsEndInDelimiter(sample);
  const auto follows_space = [&](const TextField& field) {
    return text.substr(field.begin).starts_with(' ');
  };
  dialect_.spaced = fields.size() > 1 && dialect_.delimiter != ' ' &&
                    std::ranges::all_of(fields.subspan(1), follows_space);
  for (const TextField& field : fields) written_names_.emplace_back(Trim(field.text));
  names_ = DistinctNames(written_names_);
}

bool CsvHeader::IsRepeatedBy(std::span<const TextField> fields) const {
  const auto text_of = [](const TextField& field) {
    return Trim(WithoutByteOrderMark(field.text));
  };
  // If the names are all numbers, the same line further down may just as well be a row.
  return std::ranges::equal(written_names_, fields, {}, {}, text_of) &&
         !std::ranges::all_of(written_names_, IsValue, LookOf);
}

}  // namespace qe
