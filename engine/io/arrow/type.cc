#include "engine/io/arrow/type.h"

#include <set>
#include <string_view>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/calendar.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

using Layout = ArrowType::Layout;

// "PRECISION,SCALE[,BITS]".
std::optional<ArrowType> DecimalOf(const std::string& arguments) {
  std::vector<int> numbers;
  for (const auto argument : absl::StrSplit(arguments, ',')) {
    if (!absl::SimpleAtoi(argument, &numbers.emplace_back())) return std::nullopt;
  }
  if (numbers.size() == 2) numbers.push_back(128);
  if (numbers.size() != 3) return std::nullopt;
  const int bits = numbers[2];
  if (bits != 32 && bits != 64 && bits != 128 && bits != 256) return std::nullopt;
  const int64_t zeros = std::max<int64_t>(-int64_t{numbers[1]}, 0);
  const int scale = std::max(numbers[1], 0);
  const int64_t precision = std::max<int64_t>(numbers[0] + zeros, scale);
  if (numbers[0] < 1 || precision > kMaxPrecision) return std::nullopt;
  return ArrowType{DataType::Decimal(static_cast<int>(precision), scale), Layout::kSigned, bits / 8,
                   PowerOfTen(static_cast<int>(zeros))};
}

std::optional<ArrowType> CountOfTime(DataType type, char unit) {
  switch (unit) {
    case 's': return ArrowType{type, Layout::kSigned, 8, kMicrosPerSecond};
    case 'm': return ArrowType{type, Layout::kSigned, 8, 1000};
    case 'u': return ArrowType{type, Layout::kSigned, 8};
    case 'n': return ArrowType{type, Layout::kSigned, 8, 1, 1000};
    default: return std::nullopt;
  }
}

std::optional<ArrowType> OfLetter(char letter) {
  switch (letter) {
    case 'n': return ArrowType{kVarchar, Layout::kNull};
    case 'b': return ArrowType{kBoolean, Layout::kBits};
    case 'c': return ArrowType{kBigint, Layout::kSigned, 1};
    case 's': return ArrowType{kBigint, Layout::kSigned, 2};
    case 'i': return ArrowType{kBigint, Layout::kSigned, 4};
    case 'l': return ArrowType{kBigint, Layout::kSigned, 8};
    case 'C': return ArrowType{kBigint, Layout::kUnsigned, 1};
    case 'S': return ArrowType{kBigint, Layout::kUnsigned, 2};
    case 'I': return ArrowType{kBigint, Layout::kUnsigned, 4};
    case 'L': return ArrowType{DataType::Decimal(20, 0), Layout::kUnsigned, 8};
    case 'e': return ArrowType{kDouble, Layout::kFloat, 2};
    case 'f': return ArrowType{kDouble, Layout::kFloat, 4};
    case 'g': return ArrowType{kDouble, Layout::kFloat, 8};
    case 'u': return ArrowType{kVarchar, Layout::kOffsets, 4};
    case 'U': return ArrowType{kVarchar, Layout::kOffsets, 8};
    default: return std::nullopt;
  }
}

std::optional<ArrowType> OfFormat(std::string_view format) {
  if (format.size() == 1) return OfLetter(format[0]);
  if (format == "vu") return ArrowType{kVarchar, Layout::kViews, 16};
  if (format == "tdD") return ArrowType{kDate, Layout::kSigned, 4};
  if (format == "tdm") return ArrowType{kDate, Layout::kSigned, 8, 1, kMicrosPerDay / 1000};
  if (format == "tiM") return ArrowType{kInterval, Layout::kMonths, 4};
  if (format == "tiD") return ArrowType{kInterval, Layout::kDaysAndMillis, 8};
  if (format == "tin") return ArrowType{kInterval, Layout::kMonthsDaysAndNanos, 16};
  if (format.starts_with("d:")) return DecimalOf(std::string(format.substr(2)));
  // With a zone, the values are in UTC already.
  if (format.starts_with("ts") && format.size() > 3) return CountOfTime(kTimestamp, format[2]);
  if (format.starts_with("tD") && format.size() == 3) return CountOfTime(kInterval, format[2]);
  return std::nullopt;
}

std::string NameOfFormat(std::string_view format) {
  constexpr std::pair<std::string_view, std::string_view> kNames[] = {
      {"z", "binary"},          {"Z", "binary"}, {"vz", "binary"}, {"w:", "fixed-size binary"},
      {"tt", "time"},           {"+l", "list"},  {"+L", "list"},   {"+v", "list"},
      {"+w", "list"},           {"+m", "map"},   {"+s", "struct"}, {"+u", "union"},
      {"+r", "run-end encoded"}};
  for (const auto& [prefix, name] : kNames) {
    if (format.starts_with(prefix)) return std::string(name);
  }
  return format.starts_with("d:") ? fmt::format("decimal({})", format.substr(2))
                                  : QuoteBriefly(format);
}

std::string_view OrEmpty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

std::optional<ArrowType> ArrowTypeOf(const ArrowSchema& field) {
  std::optional<ArrowType> own = OfFormat(OrEmpty(field.format));
  if (!own || field.dictionary == nullptr) return own;
  std::optional<ArrowType> entries = ArrowTypeOf(*field.dictionary);
  if (!entries || (own->layout != Layout::kSigned && own->layout != Layout::kUnsigned))
    return std::nullopt;
  entries->indexes.insert(entries->indexes.begin(), *own);
  return entries;
}

std::string UnsupportedArrowType(const ArrowSchema& field) {
  const ArrowSchema* values = &field;
  while (values->dictionary != nullptr) values = values->dictionary;
  return fmt::format("column {} has the type {}, which is not supported",
                     QuoteBriefly(OrEmpty(field.name)), NameOfFormat(OrEmpty(values->format)));
}

std::vector<std::string> ArrowColumnNames(const ArrowSchema& schema) {
  if (OrEmpty(schema.format) != "+s" || schema.n_children < 1)
    Fail(ErrorCategory::kInput, std::nullopt, "a table must be a struct of at least one column");
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (int64_t i = 0; i < schema.n_children; ++i) {
    std::string name(OrEmpty(schema.children[i]->name));
    if (name.empty()) name = fmt::format("column_{}", i + 1);
    if (FindInvalidUtf8(name))
      Fail(ErrorCategory::kInput, std::nullopt, "the name of column {} is not UTF-8", i + 1);
    if (!seen.insert(name).second)
      Fail(ErrorCategory::kInput, std::nullopt, "two columns are named {}", QuoteBriefly(name));
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace qe
