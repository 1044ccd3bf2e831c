#include "tools/suite/spelling.h"

#include <md5.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/binary_text.h"
#include "engine/types/decimal.h"
#include "engine/types/interval.h"
#include "engine/types/nested_text.h"
#include "engine/types/value_text.h"

namespace qe::suite {
namespace {

std::string ForSqlite(const Value& value, DataType type, char letter) {
  std::string text = type == kBoolean ? (value.is_true() ? "1" : "0") : FormatValue(value, type);
  if (letter == 'T') {
    std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '@');
    return text;
  }
  if (letter == 'I' && type == kBigint) return text;
  const double number = ParseDouble(text).value_or(0);
  return letter == 'I' ? fmt::format("{:.0f}", std::trunc(number) + 0.0)
                       : fmt::format("{:.3f}", number);
}

// Plain digits, rounded to twelve places and without trailing zeros.
std::string Rounded(std::string digits) {
  constexpr size_t kPlaces = 12;
  const bool negative = digits.starts_with('-');
  digits.replace(0, negative ? 1 : 0, "0");
  if (digits.find('.') == std::string::npos) digits += '.';
  const size_t end = digits.find('.') + 1 + kPlaces;
  bool carries = end < digits.size() && digits[end] >= '5';
  digits.resize(end, '0');
  for (auto digit = digits.rbegin(); carries; ++digit) {
    if (*digit == '.') continue;
    carries = *digit == '9';
    *digit = carries ? '0' : static_cast<char>(*digit + 1);
  }
  digits.erase(digits.find_last_not_of('0') + 1);
  digits.erase(0, std::min(digits.find_first_not_of('0'), digits.find('.') - 1));
  if (digits.ends_with('.')) digits.pop_back();
  return negative && digits != "0" ? '-' + digits : digits;
}

std::string SpellDouble(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  // The shortest digits, padded with zeros. Plain fixed notation would give a large number's exact
  // ones.
  std::array<char, 32> buffer{};
  const std::string text(
      buffer.data(),
      std::to_chars(buffer.begin(), buffer.end(), std::abs(number), std::chars_format::scientific)
          .ptr);
  std::string digits = text.substr(0, text.find('e'));
  std::erase(digits, '.');
  const int exponent = std::stoi(text.substr(text.find('e') + 1));
  if (exponent < 0) digits.insert(0, -exponent, '0');
  const size_t whole = std::max(exponent, 0) + 1;
  digits.resize(std::max(digits.size(), whole), '0');
  return Rounded((number < 0 ? "-" : "") + digits.insert(whole, "."));
}

// Hours stay hours, and any seconds that are not zero have nine places.
std::string SpellInterval(Interval interval) {
  std::string text = FormatInterval(interval);
  if (interval.nanos % kNanosPerMinute == 0 || interval.nanos % kNanosPerMicro != 0) return text;
  return text.insert(text.rfind(' '), interval.nanos % kNanosPerSecond == 0 ? ".000000000" : "000");
}

// A value as Arrow prints it, which is also how it stands inside a nested one.
std::string ForArrow(const Value& value, DataType type) {
  if (IsNested(type)) return FormatNested(Item::Of(value, type), type, ForArrow);
  if (type == kBlob) return FormatHex(value.string());
  if (type == kInterval) return SpellInterval(Interval::Unpack(value.integer()));
  std::string text = FormatValue(value, type);
  // DataFusion reads a number with a point as a double, which has no trailing zeros.
  while (type.scale > 0 && text.ends_with('0') && !text.ends_with(".0")) text.pop_back();
  return text;
}

std::string ForDatafusion(const Value& value, DataType type) {
  if (type == kDouble) return SpellDouble(value.real());
  std::string text = ForArrow(value, type);
  if (type.kind == TypeKind::kDecimal) return Rounded(text);
  text.erase(text.find_last_not_of('\n') + 1);
  for (size_t at = 0; (at = text.find('\0', at)) != std::string::npos;) text.replace(at, 1, "\\0");
  return text;
}

// A last value of several lines gets a numbered line for each.
void AddLinesOfRow(std::vector<std::string> row, std::vector<std::string>& lines) {
  const std::string last = row.back();
  if (last.find('\n') == std::string::npos) return lines.push_back(Joined(row, " "));
  row.pop_back();
  if (!row.empty()) lines.push_back(Joined(row, " "));
  int number = 0;
  for (const std::string_view line : SplitLines(last)) {
    const size_t indent = std::min(line.find_first_not_of(' '), line.size());
    lines.push_back(
        fmt::format("{:02}){}{}", ++number, std::string(indent, '-'), line.substr(indent)));
  }
}

}  // namespace

std::vector<std::string> LinesOf(const Result& result, const Record& record, Style style) {
  std::vector<std::vector<std::string>> rows(result.rows());
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t column = 0; column < result.columns.size(); ++column) {
      const Value value = result.At(row, column);
      const DataType type = result.columns[column].type;
      std::string text = "NULL";
      if (!value.is_null())
        text = style == Style::kSqlite ? ForSqlite(value, type, record.types[column])
                                       : ForDatafusion(value, type);
      rows[row].push_back(text.empty() && type != kBlob ? "(empty)" : std::move(text));
    }
  }
  if (record.sorting == Sorting::kRows) std::ranges::sort(rows);
  std::vector<std::string> lines;
  for (std::vector<std::string>& row : rows) {
    if (style == Style::kSqlite || record.sorting == Sorting::kValues) {
      std::ranges::move(row, std::back_inserter(lines));
    } else {
      AddLinesOfRow(std::move(row), lines);
    }
  }
  if (record.sorting == Sorting::kValues) std::ranges::sort(lines);
  return lines;
}

std::string HashLine(const std::vector<std::string>& values) {
  std::string text = Joined(values, "", [](const std::string& value) { return value + '\n'; });
  std::array<char, MD5_DIGEST_STRING_LENGTH> digits{};
  return fmt::format(
      "{} values hashing to {}", values.size(),
      MD5Data(reinterpret_cast<const uint8_t*>(text.data()), text.size(), digits.data()));
}

bool MatchesLine(std::string_view expected, std::string_view actual, Style style) {
  constexpr std::string_view kAnything = "<slt:ignore>";
  if (style == Style::kSqlite) return expected == actual;
  expected = expected.substr(0, expected.find_last_not_of(" \t") + 1);
  const size_t gap = expected.find(kAnything);
  if (gap == std::string_view::npos)
    return expected == actual.substr(0, actual.find_last_not_of(" \t") + 1);
  if (!actual.starts_with(expected.substr(0, gap))) return false;
  for (size_t rest = gap; rest <= actual.size(); ++rest) {
    if (MatchesLine(expected.substr(gap + kAnything.size()), actual.substr(rest), style))
      return true;
  }
  return false;
}

}  // namespace qe::suite
