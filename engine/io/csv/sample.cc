#include "engine/io/csv/sample.h"

#include <algorithm>
#include <array>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/io/csv/wording.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr std::string_view kDelimiters = ",\t;|";
constexpr size_t kSampledLines = 20;

bool IsYear(std::string_view field) {
  const std::optional<Int128> number = ParseAsInteger(field, kBigint);
  return number && Range{1800, 2200}.Contains(*number);
}

std::array<size_t, kDelimiters.size()> CountDelimiters(std::string_view text, char quote) {
  std::array<size_t, kDelimiters.size()> counts{};
  bool quoted = false;
  for (const char c : text) {
    quoted ^= quote != 0 && c == quote;
    if (quoted) continue;
    if (IsLineBreak(c)) break;
    if (const size_t i = kDelimiters.find(c); i != std::string_view::npos) ++counts[i];
  }
  return counts;
}

}  // namespace

char CommonestDelimiter(std::string_view text, char quote) {
  const auto counts = CountDelimiters(text, quote);
  return kDelimiters[std::ranges::max_element(counts) - counts.begin()];
}

char FindDelimiter(std::string_view text, CsvDialect dialect, size_t begin) {
  const auto counts = CountDelimiters(text.substr(begin), dialect.quote);
  const size_t best = std::ranges::max_element(counts) - counts.begin();
  for (size_t i = 0; i < counts.size(); ++i) {
    // Commas also stand in names and numbers, as in "Name;Price, EUR" over "Tea;1,5".
    if (i == best || counts[i] == 0 || (counts[i] < counts[best] && kDelimiters[best] != ','))
      continue;
    dialect.delimiter = kDelimiters[i];
    const CsvSample rival(text, dialect, begin);
    if (rival.lines().size() < 2 || !rival.IsEven()) continue;
    throw TextFault{
        begin, begin,
        fmt::format("the delimiter could be '{}' or '{}'", kDelimiters[best], kDelimiters[i]),
        "set option delimiter"};
  }
  return kDelimiters[best];
}

CsvSample::CsvSample(std::string_view text, const CsvDialect& dialect, size_t begin) {
  CsvRecords records(text, dialect, begin);
  const std::string comment = dialect.comment ? std::string(1, *dialect.comment) : "# ";
  bool has_gap = false;
  try {
    while (records.position() < text.size() && lines_.size() < kSampledLines) {
      if (!lines_.empty() && text.substr(records.position()).starts_with(comment)) {
        records.MoveTo(NextLineStart(text, records.position()));
        continue;
      }
      CsvLine line(records.Next());
      starts_empty_ |= lines_.empty() && line.filled == 0;
      has_gap |= lines_.size() > 1 && line.filled == 0;
      if (line.filled > 0) lines_.push_back(std::move(line));
      if (!has_gap) lines_before_gap_ = lines_.size();
    }
  } catch (const TextFault&) {
    return;
  }
}

bool CsvSample::IsSparse() const {
  return std::ranges::any_of(lines_,
                             [&](const CsvLine& line) { return line.filled > 2 * filled(); });
}

bool CsvSample::IsAsWide(const CsvLine& line) const {
  if (line.width() >= width()) return line.IsEmptyFrom(width()) && line.width() <= width() + 1;
  return line.width() + 1 == width() && lines_[0].fields.back().empty();
}

bool CsvSample::IsEven() const {
  return std::ranges::all_of(lines_, [&](const CsvLine& line) { return IsAsWide(line); });
}

bool CsvSample::HasMostlyDataBelow() const {
  const size_t with_data = std::ranges::count_if(std::span(lines_).subspan(1), &CsvLine::HasValue);
  return 2 * with_data >= lines_.size();
}

bool CsvSample::CouldBeNames() const {
  const std::vector<std::string>& fields = lines_[0].fields;
  std::vector<Int128> numbers;
  bool are_years = true;
  bool are_years_below = lines_.size() > 1;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (!IsValue(LookOf(fields[i]))) continue;
    const std::optional<Int128> number = ParseAsInteger(fields[i], kBigint);
    if (!number) return false;
    numbers.push_back(*number);
    are_years &= IsYear(fields[i]);
    for (const CsvLine& row : std::span(lines_).first(lines_before_gap_).subspan(1)) {
      const bool is_number = i < row.width() && IsValue(LookOf(row.fields[i]));
      are_years_below &= !is_number || IsYear(row.fields[i]);
    }
    // The first column goes on with years, as in "2023,1999" over "2024,1500".
    if (i == 0 && are_years && are_years_below) return false;
  }
  if (numbers.empty()) return true;
  // "2023,Ann" starts a row, and so does "Ann,1990" over "Bo,1985".
  if (are_years) return !are_years_below && (numbers.size() > 1 || !IsYear(fields[0]));
  const auto breaks_run = [](Int128 number, Int128 next) { return next != number + 1; };
  return numbers.size() > 1 && (fields[0] == "0" || !IsValue(LookOf(fields[0]))) &&
         std::ranges::adjacent_find(numbers, breaks_run) == numbers.end();
}

bool CsvSample::StartsWithData() const {
  if (lines_.size() < 2 || lines_[1].width() != width()) return false;
  const RowShape below = ShapeFrom(1);
  bool has_own_value = false;
  for (size_t i = 0; i < width(); ++i) {
    const std::string& name = lines_[0].fields[i];
    const Look look = LookOf(name);
    const Look next = LookOf(lines_[1].fields[i]);
    if (look == Look::kMissing || !below.HoldsValues(i)) continue;
    if (look == Look::kWords || (IsValue(next) && look != next)) return false;
    // SELECT 1 names its column 1.
    has_own_value |= name != lines_[1].fields[i];
  }
  return has_own_value && (!CouldBeNames() || HasYearAmongItsLike());
}

bool CsvSample::HasYearAmongItsLike() const {
  const std::vector<std::string>& fields = lines_[0].fields;
  if (std::ranges::count_if(fields, IsYear) != 1) return false;
  const size_t year = std::ranges::find_if(fields, IsYear) - fields.begin();
  const auto is_small = [](std::string_view text) {
    return !text.empty() && text[0] >= 'a' && text[0] <= 'z';
  };
  for (size_t i = 0; i < width(); ++i) {
    if (i != year && (fields[i].empty() || IsUsualColumnName(fields[i]) ||
                      is_small(fields[i]) != is_small(lines_[1].fields[i])))
      return false;
  }
  return std::ranges::any_of(std::span(lines_).subspan(1), [&](const CsvLine& row) {
    const std::optional<Int128> number =
        year < row.width() ? ParseAsInteger(row.fields[year], kBigint) : std::nullopt;
    return number && Range{1000, 3000}.Contains(*number);
  });
}

bool CsvSample::HasNamesOnSecondLine() const {
  if (lines_.size() < 3 || width() < 2 || lines_[1].filled != width() ||
      lines_[1].width() != width() || lines_[1].HasValue())
    return false;
  const RowShape below = ShapeFrom(2);
  bool has_name = false;
  for (size_t i = 0; i < width(); ++i) {
    if (IsUsualColumnName(lines_[0].fields[i])) return false;
    has_name |= below.HoldsValues(i) && IsUsualColumnName(lines_[1].fields[i]);
  }
  return has_name ||
         (lines_[0].filled < width() && std::ranges::all_of(lines_[1].fields, IsUsualColumnName));
}

bool CsvSample::HasValueBelow(size_t column) const {
  return std::ranges::any_of(lines_, [&](const CsvLine& line) {
    return column < line.width() && !line.fields[column].empty();
  });
}

RowShape CsvSample::ShapeFrom(size_t first) const {
  std::vector<CsvLine> rows;
  for (size_t i = first; i < lines_before_gap_; ++i) {
    const bool is_lone_value = width() > 1 && lines_[i].IsEmptyFrom(1);
    if (IsAsWide(lines_[i]) && !is_lone_value) rows.push_back(lines_[i]);
  }
  return {rows, width()};
}

}  // namespace qe
