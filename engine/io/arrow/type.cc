#include "engine/io/arrow/type.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/io/arrow/metadata.h"
#include "engine/types/calendar.h"
#include "engine/types/decimal.h"
#include "engine/types/time_zone.h"
#include "engine/types/timestamps.h"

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

// Empty for an unknown unit.
std::optional<ArrowType> CountOfTime(DataType type, char unit, int bytes) {
  const size_t index = std::string_view("nums").find(unit);
  if (index == std::string_view::npos) return std::nullopt;
  const Int128 nanos = PowerOfTen(3 * static_cast<int>(index));
  const bool counts_micros = IsTimestamp(type) && !CountsNanoseconds(type);
  return ArrowType{type, Layout::kSigned, bytes, counts_micros ? nanos / kNanosPerMicro : nanos};
}

// The values are in UTC whatever the zone, so one that the system lacks changes no instant.
std::optional<ArrowType> TimestampOf(char unit, std::string_view zone) {
  constexpr auto kUtc = std::to_array<std::string_view>({"UTC", "utc", "Etc/UTC", "Z", "+00:00"});
  const DataType type = TimestampType(/*is_zoned=*/!zone.empty(), unit == 'n');
  const bool names_zone = !zone.empty() && std::ranges::count(kUtc, zone) == 0;
  return CountOfTime(type.InZone(names_zone ? FindTimeZone(zone) : nullptr), unit, 8);
}

std::optional<ArrowType> OfSize(DataType type, Layout layout, std::string_view digits) {
  int size = 0;
  if (!absl::SimpleAtoi(std::string(digits), &size) || size < 0) return std::nullopt;
  return ArrowType{type, layout, size};
}

std::optional<ArrowType> OfLetter(char letter) {
  switch (letter) {
    case 'n': return ArrowType{kNullType, Layout::kNull};
    case 'b': return ArrowType{kBoolean, Layout::kBits};
    case 'c': return ArrowType{kBigint, Layout::kSigned, 1};
    case 's': return ArrowType{kBigint, Layout::kSigned, 2};
    case 'i': return ArrowType{kBigint, Layout::kSigned, 4};
    case 'l': return ArrowType{kBigint, Layout::kSigned, 8};
    case 'C': return ArrowType{kBigint, Layout::kUnsigned, 1};
    case 'S': return ArrowType{kBigint, Layout::kUnsigned, 2};
    case 'I': return ArrowType{kBigint, Layout::kUnsigned, 4};
    case 'L': return ArrowType{kUbigint, Layout::kUnsigned, 8};
    case 'e': return ArrowType{kDouble, Layout::kFloat, 2};
    case 'f': return ArrowType{kDouble, Layout::kFloat, 4};
    case 'g': return ArrowType{kDouble, Layout::kFloat, 8};
    case 'u': return ArrowType{kVarchar, Layout::kOffsets, 4};
    case 'U': return ArrowType{kVarchar, Layout::kOffsets, 8};
    case 'z': return ArrowType{kBlob, Layout::kOffsets, 4};
    case 'Z': return ArrowType{kBlob, Layout::kOffsets, 8};
    default: return std::nullopt;
  }
}

// A nested type has only its kind so far.
std::optional<ArrowType> OfFormat(std::string_view format) {
  if (format.size() == 1) return OfLetter(format[0]);
  if (format == "vu") return ArrowType{kVarchar, Layout::kViews, 16};
  if (format == "tdD") return ArrowType{kDate, Layout::kSigned, 4};
  if (format == "tdm") return ArrowType{kDate, Layout::kSigned, 8, 1, kMicrosPerDay / 1000};
  if (format == "tiM") return ArrowType{kInterval, Layout::kMonths, 4};
  if (format == "tiD") return ArrowType{kInterval, Layout::kDaysAndMillis, 8};
  if (format == "tin") return ArrowType{kInterval, Layout::kMonthsDaysAndNanos, 16};
  if (format.starts_with("d:")) return DecimalOf(std::string(format.substr(2)));
  if (format.starts_with("ts") && format.size() > 3)
    return TimestampOf(format[2], format.substr(4));
  if (format.starts_with("tD") && format.size() == 3) return CountOfTime(kInterval, format[2], 8);
  if (format == "tts" || format == "ttm") return CountOfTime(kTimeOfDay, format[2], 4);
  if (format == "ttu" || format == "ttn") return CountOfTime(kTimeOfDay, format[2], 8);
  if (format == "vz") return ArrowType{kBlob, Layout::kViews, 16};
  if (format.starts_with("w:")) return OfSize(kBlob, Layout::kFixedBytes, format.substr(2));
  constexpr DataType kSomeList{TypeKind::kList};
  if (format == "+l") return ArrowType{kSomeList, Layout::kList, 4};
  if (format == "+L") return ArrowType{kSomeList, Layout::kList, 8};
  if (format == "+vl") return ArrowType{kSomeList, Layout::kListViews, 4};
  if (format == "+vL") return ArrowType{kSomeList, Layout::kListViews, 8};
  if (format.starts_with("+w:")) return OfSize(kSomeList, Layout::kFixedList, format.substr(3));
  if (format == "+m") return ArrowType{{TypeKind::kMap}, Layout::kList, 4};
  if (format == "+s") return ArrowType{{TypeKind::kStruct}, Layout::kStruct};
  return std::nullopt;
}

std::string NameOfFormat(std::string_view format) {
  if (format.starts_with("+u")) return "union";
  if (format == "+r") return "run-end encoded";
  return format.starts_with("d:") ? fmt::format("decimal({})", format.substr(2))
                                  : QuoteBriefly(format);
}

std::string_view OrEmpty(const char* text) { return text != nullptr ? text : ""; }

// An extension over a number gives it some other meaning. Text, bytes and nested values still mean
// what they say.
void ApplyMetadata(ArrowMetadata metadata, ArrowType& type) {
  const std::string_view extension = metadata[kExtensionKey];
  if (extension == kUuidExtension && type.layout == Layout::kFixedBytes && type.bytes == kUuidBytes)
    type.type = kUuid;
  if (!extension.empty() && !IsHeldAsBytes(type.type))
    throw UnsupportedArrowType{"the extension type " + Printable(extension)};
  if (metadata[kIntervalKey] == kIntervalAsText && type.type == kVarchar) type.type = kInterval;
  type.has_calendar_days = metadata[kIntervalKey] == kIntervalWithDays;
}

class TypeReader {
 public:
  // `depth` counts the types around this one.
  ArrowType Read(const ArrowSchema& field, int depth) {
    if (depth > kMaxTypeDepth)
      throw UnsupportedArrowType{fmt::format("a type that nests over {} deep", kMaxTypeDepth)};
    if (++parts_ > kMaxTypeParts)
      throw UnsupportedArrowType{fmt::format("a type of over {} parts", kMaxTypeParts)};
    std::optional<ArrowType> type = OfFormat(OrEmpty(field.format));
    const bool is_index =
        type && (type->layout == Layout::kSigned || type->layout == Layout::kUnsigned);
    if (!type || (field.dictionary != nullptr && !is_index))
      throw UnsupportedArrowType{"the type " + NameOfFormat(OrEmpty(field.format))};
    if (field.dictionary != nullptr) {
      ArrowType entries = Read(*field.dictionary, depth + 1);
      entries.indexes.insert(entries.indexes.begin(), *std::move(type));
      type = std::move(entries);
    } else if (IsNested(type->type)) {
      ReadChildren(field, depth, *type);
    }
    ApplyMetadata(MetadataOf(field), *type);
    return *std::move(type);
  }

 private:
  void ReadChildren(const ArrowSchema& field, int depth, ArrowType& type) {
    for (int64_t i = 0; i < field.n_children; ++i)
      type.children.push_back(Read(*field.children[i], depth + 1));
    if (type.layout == Layout::kStruct) {
      type.type = DataType::Struct(FieldsOf(field, type.children));
      return;
    }
    const bool is_whole = type.children.size() == 1 && (type.type.kind != TypeKind::kMap ||
                                                        type.children[0].children.size() == 2);
    if (!is_whole) throw UnsupportedArrowType{"a list or map with the wrong children"};
    type.TakeTypesOfChildren();
  }

  static std::vector<StructField> FieldsOf(const ArrowSchema& field,
                                           const std::vector<ArrowType>& children) {
    if (children.empty()) throw UnsupportedArrowType{"a struct without fields"};
    std::vector<StructField> fields;
    std::set<std::string> seen;
    for (const ArrowType& child : children) {
      std::string name(OrEmpty(field.children[fields.size()]->name));
      if (name.empty()) name = fmt::format("field_{}", fields.size() + 1);
      if (FindInvalidUtf8(name)) throw UnsupportedArrowType{"a field whose name is not UTF-8"};
      if (!seen.insert(name).second)
        throw UnsupportedArrowType{"a struct with two fields named " + QuoteBriefly(name)};
      fields.push_back({std::move(name), child.type});
    }
    return fields;
  }

  size_t parts_ = 0;
};

}  // namespace

void ArrowType::TakeTypesOfChildren() {
  if (type.kind == TypeKind::kList) {
    type = DataType::List(children[0].type);
  } else if (type.kind == TypeKind::kMap) {
    type = DataType::Map(children[0].children[0].type, children[0].children[1].type);
  } else if (type.kind == TypeKind::kStruct) {
    std::vector<StructField> fields(type.fields().begin(), type.fields().end());
    for (size_t i = 0; i < fields.size(); ++i) fields[i].type = children[i].type;
    type = DataType::Struct(std::move(fields));
  }
}

std::optional<Interval> ArrowType::IntervalOf(int64_t duration) const {
  const Int128 nanos = duration * multiplier;
  return has_calendar_days ? Interval::Of(0, nanos / kNanosPerDay, nanos % kNanosPerDay)
                           : Interval::Of(0, 0, nanos);
}

ArrowType ArrowTypeOf(const ArrowSchema& field) { return TypeReader().Read(field, 0); }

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
