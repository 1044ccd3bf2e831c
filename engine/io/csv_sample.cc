#include "engine/io/csv_sample.h"

#include <algorithm>
#include <array>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr std::string_view kCandidates = ",\t;|";
constexpr size_t kSampledRows = 20;
constexpr size_t kMostTitleLines = 20;

enum class Look : uint8_t { kName, kNumber, kDate };

Look LookOf(std::string field) {
  if (std::ranges::none_of(field, IsDigit) ||
      field.find_first_not_of("0123456789+-.,/: T") != std::string::npos || field[0] == 'T')
    return Look::kName;
  std::ranges::replace(field, ',', '.');
  return ParseDouble(field) ? Look::kNumber : Look::kDate;
}

bool HasOnlyNames(const std::vector<std::string>& fields) {
  return std::ranges::all_of(fields,
                             [](const auto& field) { return LookOf(field) == Look::kName; });
}

// Whether any numbers are names too, as in "country,2023,2024", "shop,1,2,3" and "0,1,2".
bool CouldBeNames(const std::vector<std::string>& fields) {
  std::vector<Int128> numbers;
  for (const std::string& field : fields) {
    if (LookOf(field) == Look::kName) continue;
    const std::optional<Int128> number = ParseAsInteger(field, kBigint);
    if (!number) return false;
    numbers.push_back(*number);
  }
  const auto is_year = [](Int128 number) { return Range{1800, 2200}.Contains(number); };
  const auto breaks_run = [](Int128 number, Int128 next) { return next != number + 1; };
  return std::ranges::all_of(numbers, is_year) ||
         (numbers.size() > 1 && (fields[0] == "0" || LookOf(fields[0]) == Look::kName) &&
          std::ranges::adjacent_find(numbers, breaks_run) == numbers.end());
}

// A line break between quotes ends no line.
size_t NextLine(std::string_view text, size_t at) {
  for (bool quoted = false; at < text.size() && (quoted || !IsLineBreak(text[at])); ++at)
    quoted ^= text[at] == '"';
  return std::min(at + (text.substr(at).starts_with("\r\n") ? 2 : 1), text.size());
}

// Outside quotes, on the first line.
std::array<size_t, kCandidates.size()> CountCandidates(std::string_view text) {
  std::array<size_t, kCandidates.size()> counts{};
  bool quoted = false;
  for (const char c : text) {
    quoted ^= c == '"';
    if (quoted) continue;
    if (IsLineBreak(c)) break;
    if (const size_t i = kCandidates.find(c); i != std::string_view::npos) ++counts[i];
  }
  return counts;
}

char CommonestCandidate(std::string_view text) {
  const auto counts = CountCandidates(text);
  return kCandidates[std::ranges::max_element(counts) - counts.begin()];
}

}  // namespace

char CsvSample::FindDelimiter(std::string_view text, size_t begin) {
  const auto counts = CountCandidates(text.substr(begin));
  const size_t best = std::ranges::max_element(counts) - counts.begin();
  for (size_t i = 0; i < counts.size(); ++i) {
    // Commas also stand in names and numbers, as in "Name;Price, EUR" over "Tea;1,5".
    if (i == best || counts[i] == 0 || (counts[i] < counts[best] && kCandidates[best] != ','))
      continue;
    const CsvSample rival(text, kCandidates[i], begin);
    if (rival.rows_.size() < 2 || !rival.IsEven()) continue;
    throw CsvFault{
        begin, begin,
        fmt::format("the delimiter could be '{}' or '{}'", kCandidates[best], kCandidates[i]),
        "set option delimiter"};
  }
  return kCandidates[best];
}

CsvSample::CsvSample(std::string_view text, char delimiter, size_t begin) {
  CsvRecords records(text, {delimiter}, begin);
  try {
    while (records.position() < text.size() && rows_.size() < kSampledRows) {
      Row row;
      for (const CsvField& field : records.Next())
        row.filled += row.fields.emplace_back(Trim(field.text)).empty() ? 0 : 1;
      starts_empty_ |= rows_.empty() && row.filled == 0;
      if (row.filled > 0) rows_.push_back(std::move(row));
    }
  } catch (const CsvFault&) {
    return;
  }
}

bool CsvSample::IsSparse() const {
  return std::ranges::any_of(rows_, [&](const Row& row) { return row.filled > 2 * filled(); });
}

bool CsvSample::IsAsWide(const Row& row) const {
  return row.fields.size() == width() ||
         (row.fields.size() + 1 == width() && rows_[0].fields.back().empty());
}

bool CsvSample::IsEven() const {
  return std::ranges::all_of(rows_, [&](const Row& row) { return IsAsWide(row); });
}

bool CsvSample::HasMostlyDataBelow() const {
  const auto has_data = [](const Row& row) { return !HasOnlyNames(row.fields); };
  return 2 * static_cast<size_t>(std::count_if(rows_.begin() + 1, rows_.end(), has_data)) >=
         rows_.size();
}

bool CsvSample::StartsWithData() const {
  if (rows_.size() < 2 || rows_[1].fields.size() != width()) return false;
  bool has_own_value = false;
  for (size_t i = 0; i < width(); ++i) {
    const std::string& name = rows_[0].fields[i];
    const std::string& below = rows_[1].fields[i];
    if (name.empty() || below.empty()) continue;
    if (LookOf(name) != LookOf(below)) return false;
    // SELECT 1 names its column 1.
    has_own_value |= LookOf(name) != Look::kName && name != below;
  }
  return has_own_value && !CouldBeNames(rows_[0].fields);
}

bool CsvSample::HasValueBelow(size_t column) const {
  return std::ranges::any_of(rows_, [&](const Row& row) {
    return column < row.fields.size() && !row.fields[column].empty();
  });
}

size_t CsvSample::FindHeader(std::string_view text, std::optional<char> delimiter, size_t begin) {
  const auto sample_at = [&](size_t at) {
    return CsvSample(text, delimiter ? *delimiter : CommonestCandidate(text.substr(at)), at);
  };
  const CsvSample first = sample_at(begin);
  // A data frame's index has no name.
  if (first.width() == 2 && first.rows_[0].fields[0].empty() && !first.IsSparse()) return begin;
  const auto is_title = [](const CsvSample& line) { return line.filled() < 2 || line.IsSparse(); };
  // "Sales, March" is a title too, if it stands apart from rows that have another width.
  if (!is_title(first) && (first.rows_.size() < 2 || first.IsAsWide(first.rows_[1]) ||
                           !sample_at(NextLine(text, begin)).starts_empty_))
    return begin;

  bool stands_apart = false;
  size_t at = NextLine(text, begin);
  for (size_t line = 1; line < kMostTitleLines && at < text.size(); ++line) {
    const CsvSample table = sample_at(at);
    if (table.starts_empty_ || is_title(table)) {
      stands_apart = table.starts_empty_;
      at = NextLine(text, at);
      continue;
    }
    if (table.rows_.size() < 2 || !table.IsAsWide(table.rows_[1]) ||
        table.filled() <= first.filled())
      break;
    const std::vector<std::string>& names = table.rows_[0].fields;
    if (stands_apart ? CouldBeNames(names) : HasOnlyNames(names) && table.HasMostlyDataBelow())
      return at;
    if (first.width() > 1 || !table.IsEven()) break;
    // With skip=0, commas would still part the values of "price" over "1,5".
    const bool has_commas = !delimiter && CommonestCandidate(text.substr(at)) == ',';
    throw CsvFault{begin, begin, "this line could be a title, or the name of the only column",
                   has_commas
                       ? "set option skip to the number of lines above the header, or delimiter to "
                         "';' for one column"
                       : "set option skip to the number of lines above the header, which may be 0"};
  }
  return begin;
}

}  // namespace qe
