#include "engine/io/csv_header.h"

#include <algorithm>
#include <set>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/io/csv_sample.h"

namespace qe {
namespace {

// Where the first line that has more than white space starts.
size_t SkipBlankLines(std::string_view text, size_t begin) {
  const size_t first = text.find_first_not_of(" \t\r\n", begin);
  if (first == std::string_view::npos) throw CsvFault{begin, begin, "the file has no header line"};
  return std::max(begin, text.find_last_of("\r\n", first) + 1);  // npos wraps to 0.
}

// A first line such as "sep=;" tells a spreadsheet the delimiter.
std::optional<char> AnnouncedDelimiter(std::string_view text) {
  if (text.size() < 6 || !text.starts_with("sep=") || !IsLineBreak(text[5])) return std::nullopt;
  if (IsNamePart(text[4]) || IsLineBreak(text[4]) || text[4] == '"') return std::nullopt;
  return text[4];
}

}  // namespace

CsvHeader::CsvHeader(std::string_view file, std::string_view text, size_t begin,
                     const FileOptions& options) {
  std::optional<char> delimiter = AnnouncedDelimiter(text.substr(begin));
  size_t first = SkipBlankLines(text, begin + (delimiter ? 6 : 0));
  if (delimiter) begin = first;
  if (options.delimiter) delimiter = options.delimiter;
  if (!delimiter && Lowercase(WithoutCompressionSuffix(file)).ends_with(".tsv")) delimiter = '\t';
  const bool has_header = options.header.value_or(true);
  if (has_header && !options.skip) first = CsvSample::FindHeader(text, delimiter, first);
  dialect_.delimiter = delimiter ? *delimiter : CsvSample::FindDelimiter(text, first);

  CsvRecords records(text, dialect_, first);
  const std::span<const CsvField> fields = records.Next();
  for (const CsvField& field : fields) begins_.push_back(field.begin);
  end_ = has_header ? records.position() : begin;
  if (has_header) {
    ReadNames(text, fields, options);
  } else {
    names_ = DistinctNames(std::vector<std::string>(fields.size()));
  }

  // qe writes a row of NULLs just as a spreadsheet writes an empty row, so the dialect decides.
  const std::string_view line = text.substr(0, records.position());
  const bool is_as_qe_writes = first == 0 && !line.ends_with('\r') && !line.ends_with("\r\n") &&
                               (dialect_.delimiter == ',' || dialect_.delimiter == '\t') &&
                               !dialect_.spaced && !ends_in_delimiter_;
  skips_empty_rows_ = options.skip_empty_rows.value_or(!is_as_qe_writes && names_.size() > 1);
}

void CsvHeader::ReadNames(std::string_view text, std::span<const CsvField> fields,
                          const FileOptions& options) {
  const size_t begin = fields[0].begin;
  const CsvSample sample(text, dialect_.delimiter, begin);
  if (!options.skip &&
      2 * static_cast<size_t>(std::ranges::count_if(fields, IsBlank)) > fields.size() &&
      sample.IsSparse()) {
    throw CsvFault{begin, begin, "most of the header's names are empty",
                   "set option skip to the number of lines above the header, which may be 0"};
  }
  if (!options.header && sample.StartsWithData()) {
    throw CsvFault{begin, begin, "this line looks like a row, not like the columns' names",
                   "set option header to false, or to true if these are names"};
  }
  ends_in_delimiter_ =
      fields.size() > 1 && IsBlank(fields.back()) && !sample.HasValueBelow(fields.size() - 1);
  if (ends_in_delimiter_) fields = fields.first(fields.size() - 1);
  const auto follows_space = [&](const CsvField& field) {
    return text.substr(field.begin).starts_with(' ');
  };
  dialect_.spaced = fields.size() > 1 && dialect_.delimiter != ' ' &&
                    std::ranges::all_of(fields.subspan(1), follows_space);
  for (const CsvField& field : fields) names_.emplace_back(Trim(field.text));
  names_ = DistinctNames(names_);
}

std::vector<std::string> DistinctNames(const std::vector<std::string>& written) {
  const std::set<std::string> all(written.begin(), written.end());
  std::set<std::string> taken = {""};
  std::vector<std::string> names;
  for (const std::string& wanted : written) {
    std::string name = wanted;
    for (size_t number = names.size() + 1;
         taken.contains(name) || (name != wanted && all.contains(name)); ++number) {
      name = fmt::format("{}_{}", wanted.empty() ? "column" : wanted, number);
    }
    taken.insert(name);
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace qe
