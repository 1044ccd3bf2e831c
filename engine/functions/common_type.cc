#include "engine/functions/common_type.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/types/decimal.h"
#include "engine/types/timestamps.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr int kBigintDigits = 19;

bool IsDateOrTimestamp(DataType type) { return type == kDate || IsTimestamp(type); }

bool NamesNoField(DataType type) {
  for (size_t i = 0; i < type.fields().size(); ++i) {
    if (type.fields()[i].name != UnnamedField(i)) return false;
  }
  return true;
}

DataType CommonNumber(std::span<const Argument> numbers) {
  int whole = 0;
  int scale = 0;
  for (const Argument& number : numbers) {
    if (number.type == kDouble) return kDouble;
    const DataType decimal = AsDecimal(number);
    whole = std::max(whole, decimal.precision - decimal.scale);
    scale = std::max<int>(scale, decimal.scale);
  }
  const bool is_unsigned = std::ranges::all_of(numbers, [](const Argument& number) {
    return number.type == kUbigint ||
           (number.type == kBigint && number.literal != nullptr && number.literal->integer() >= 0);
  });
  return is_unsigned ? kUbigint : DataType::Decimal(whole + scale, scale);
}

// It has the zone of the first that is zoned.
DataType CommonTimestamp(std::span<const Argument> times) {
  const auto zoned = std::ranges::find_if(times, IsZoned, &Argument::type);
  const DataType type = TimestampType(
      zoned != times.end(), std::ranges::any_of(times, CountsNanoseconds, &Argument::type));
  return zoned != times.end() ? type.InZone(zoned->type.zone()) : type;
}

std::optional<DataType> CommonPart(std::span<const Argument> nested,
                                   absl::FunctionRef<DataType(DataType)> part_of) {
  std::vector<Argument> parts;
  parts.reserve(nested.size());
  for (const Argument& argument : nested) parts.push_back({part_of(argument.type)});
  return CommonType(parts);
}

// It has the fields of the first struct that names them. The others must have the same ones.
std::optional<DataType> CommonStruct(std::span<const Argument> structs) {
  const auto named = std::ranges::find_if_not(structs, NamesNoField, &Argument::type);
  const DataType model = (named != structs.end() ? *named : structs[0]).type;
  std::vector<std::vector<Argument>> parts(model.fields().size());
  for (const Argument& argument : structs) {
    if (argument.type.fields().size() != parts.size()) return std::nullopt;
    const std::vector<std::optional<size_t>> sources = PairFields(argument.type, model);
    for (size_t i = 0; i < parts.size(); ++i) {
      if (!sources[i]) return std::nullopt;
      parts[i].push_back({argument.type.fields()[*sources[i]].type});
    }
  }
  std::vector<StructField> fields;
  for (size_t i = 0; i < parts.size(); ++i) {
    const std::optional<DataType> type = CommonType(parts[i]);
    if (!type) return std::nullopt;
    fields.push_back({model.fields()[i].name, *type});
  }
  return DataType::Struct(std::move(fields));
}

// None is NULL or a string literal, and there is at least one.
std::optional<DataType> CommonTypeOfTyped(std::span<const Argument> typed) {
  const DataType first = typed[0].type;
  const auto all = [&](auto test) { return std::ranges::all_of(typed, test, &Argument::type); };
  if (all([&](DataType type) { return type == first; })) return first;
  if (all(IsNumeric)) return CommonNumber(typed);
  if (all(IsDateOrTimestamp)) return CommonTimestamp(typed);
  if (!IsNested(first) || !all([&](DataType type) { return type.kind == first.kind; }))
    return std::nullopt;
  if (first.kind == TypeKind::kStruct) return CommonStruct(typed);
  const std::optional<DataType> element = CommonPart(typed, &DataType::element);
  if (!element) return std::nullopt;
  return first.kind == TypeKind::kList
             ? DataType::List(*element)
             : DataType::Map(element->fields()[0].type, element->fields()[1].type);
}

// The type, or the first wider one, that the text of a literal is a value of.
std::optional<DataType> TypeThatHolds(const std::string& text, DataType type) {
  if (!IsReadFromLiteral(type)) return std::nullopt;
  if (ParseValue(text, type)) return type;
  if (type == kDate) return TypeThatHolds(text, kTimestamp);
  if (!IsTimestamp(type) || CountsNanoseconds(type)) return std::nullopt;
  return TypeThatHolds(text, TimestampType(IsZoned(type), true).InZone(type.zone()));
}

}  // namespace

std::optional<DataType> CommonType(std::span<const Argument> arguments) {
  std::vector<Argument> typed;
  std::ranges::copy_if(arguments, std::back_inserter(typed), [](const Argument& argument) {
    return argument.type != kNullType && !IsStringLiteral(argument);
  });
  const auto is_text = [](const Argument& argument) { return IsStringLiteral(argument); };
  if (typed.empty()) return std::ranges::any_of(arguments, is_text) ? kVarchar : kNullType;
  std::optional<DataType> common = CommonTypeOfTyped(typed);
  for (const Argument& argument : arguments) {
    if (common && common != kVarchar && is_text(argument))
      common = TypeThatHolds(argument.literal->string(), *common);
  }
  return common;
}

std::optional<int> ConversionCost(const Argument& argument, DataType to) {
  const DataType from = argument.type;
  if (from == to || from == kNullType) return 0;
  if (IsStringLiteral(argument)) {
    const bool fits = IsReadFromLiteral(to) && ParseValue(argument.literal->string(), to);
    return fits ? std::optional(3) : std::nullopt;
  }
  if (IsNumeric(from) && IsNumeric(to)) {
    if (to == kDouble) return 2;
    if (from != kDouble && to.kind == TypeKind::kDecimal) return from.kind == to.kind ? 0 : 1;
    // A function that counts or indexes takes it, and fails if it is too large.
    return from == kUbigint ? std::optional(3) : std::nullopt;
  }
  if (IsDateOrTimestamp(from) && IsTimestamp(to)) {
    const bool widens =
        IsZoned(from) <= IsZoned(to) && CountsNanoseconds(from) <= CountsNanoseconds(to);
    return widens ? std::optional(1) : std::nullopt;
  }
  if (IsNested(from) && from.kind == to.kind) {
    const std::optional<DataType> common = CommonType(std::array{Argument{to}, argument});
    const auto converts = [](DataType a, DataType b) { return ConversionCost({a}, b).has_value(); };
    return common && AllPairedParts(from, to, converts) ? std::optional(1) : std::nullopt;
  }
  return from == kUuid && to == kVarchar ? std::optional(3) : std::nullopt;
}

DataType AsDecimal(const Argument& number) {
  if (number.type.kind == TypeKind::kDecimal) return number.type;
  if (number.type == kNullType) return DataType::Decimal(1, 0);
  return number.literal != nullptr ? DecimalTypeOf(number.literal->integer(), 0)
                                   : DataType::Decimal(kBigintDigits, 0);
}

bool IsReadFromLiteral(DataType type) {
  return IsDateOrTimestamp(type) || type == kTimeOfDay || type == kInterval || type == kUuid ||
         type == kBlob;
}

bool IsStringLiteral(const Argument& argument) {
  return argument.literal != nullptr && argument.type == kVarchar;
}

std::string UnnamedField(size_t index) { return 'c' + std::to_string(index); }

std::optional<size_t> FindField(DataType type, std::string_view name) {
  const std::span<const StructField> fields = type.fields();
  auto found = std::ranges::find(fields, name, &StructField::name);
  if (found != fields.end()) return found - fields.begin();
  const auto resembles = [&](const StructField& field) {
    return EqualsIgnoringCase(field.name, name);
  };
  if (std::ranges::count_if(fields, resembles) != 1) return std::nullopt;
  return std::ranges::find_if(fields, resembles) - fields.begin();
}

std::vector<std::optional<size_t>> PairFields(DataType from, DataType to) {
  std::vector<std::optional<size_t>> sources(to.fields().size());
  const bool is_equally_long = from.fields().size() == sources.size();
  const bool by_place = is_equally_long && (NamesNoField(from) || NamesNoField(to));
  for (size_t i = 0; i < sources.size(); ++i) {
    const std::string& name = to.fields()[i].name;
    sources[i] =
        by_place || (is_equally_long && from.fields()[i].name == name) ? i : FindField(from, name);
    // Of the fields id and ID, only one takes the value of an id.
    if (sources[i] && !by_place && from.fields()[*sources[i]].name != name &&
        FindField(to, from.fields()[*sources[i]].name) != i)
      sources[i].reset();
  }
  return sources;
}

bool AllPairedParts(DataType from, DataType to, absl::FunctionRef<bool(DataType, DataType)> test) {
  if (from.kind != to.kind) return false;
  if (from.kind != TypeKind::kStruct) return test(from.element(), to.element());
  const std::vector<std::optional<size_t>> sources = PairFields(from, to);
  for (size_t i = 0; i < sources.size(); ++i) {
    if (sources[i] && !test(from.fields()[*sources[i]].type, to.fields()[i].type)) return false;
  }
  return std::ranges::any_of(sources, &std::optional<size_t>::has_value);
}

}  // namespace qe
