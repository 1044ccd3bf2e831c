#include "engine/io/csv/looks.h"

#include <algorithm>

#include "engine/io/text/respelling.h"
#include "engine/types/value_text.h"

namespace qe {

Look LookOf(std::string_view field) {
  if (field.empty() || IsMissingMarker(field)) return Look::kMissing;
  if (std::ranges::none_of(field, IsDigit)) return Look::kWords;
  const FileOptions none;
  const auto reads = [&](Spelling spelling, std::string_view text) {
    return Respeller(spelling, none).Plain(text).has_value();
  };
  const auto is_number = [&](std::string_view text) {
    return reads(Spelling::kDecimalPoint, text) || reads(Spelling::kDecimalComma, text);
  };
  if (is_number(field)) return Look::kNumber;
  if (const std::string bare = WithoutUnitSign(field); bare != field && is_number(bare))
    return Look::kAmount;
  // Times of day, two-digit years and the like count too, though they are read as text.
  const bool is_digits_and_marks =
      field.find_first_not_of("0123456789+-.,/: T") == std::string_view::npos && field[0] != 'T';
  return is_digits_and_marks || reads(Spelling::kDayFirst, field) ||
                 reads(Spelling::kMonthFirst, field) || reads(Spelling::kShortYear, field)
             ? Look::kDate
             : Look::kWords;
}

CsvLine::CsvLine(std::span<const TextField> record) {
  for (const TextField& field : record) {
    has_spaced_field |= !fields.empty() && !field.quoted && field.text.starts_with(' ');
    filled += fields.emplace_back(Trim(field.text)).empty() ? 0 : 1;
  }
}

bool CsvLine::HasValue() const { return std::ranges::any_of(fields, IsValue, LookOf); }

bool CsvLine::IsEmptyFrom(size_t column) const {
  return std::ranges::all_of(std::span(fields).subspan(std::min(column, width())),
                             &std::string::empty);
}

RowShape::RowShape(std::span<const CsvLine> rows, size_t width) : typed_(width) {
  for (size_t column = 0; column < width; ++column) {
    int lead = 0;  // How many more values than words were seen.
    for (const CsvLine& row : rows) {
      const Look look = column < row.width() ? LookOf(row.fields[column]) : Look::kMissing;
      if (look != Look::kMissing) lead += IsValue(look) ? 1 : -1;
    }
    typed_[column] = lead > 0;
  }
}

size_t RowShape::value_columns() const { return std::ranges::count(typed_, true); }

size_t RowShape::CountWords(const CsvLine& line) const {
  size_t count = 0;
  for (size_t i = 0; i < line.width(); ++i)
    count += HoldsValues(i) && LookOf(line.fields[i]) == Look::kWords ? 1 : 0;
  return count;
}

size_t RowShape::CountValues(const CsvLine& line) const {
  size_t count = 0;
  for (size_t i = 0; i < line.width(); ++i)
    count += HoldsValues(i) && IsValue(LookOf(line.fields[i])) ? 1 : 0;
  return count;
}

}  // namespace qe
