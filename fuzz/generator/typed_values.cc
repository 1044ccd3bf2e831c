#include "fuzz/generator/typed_values.h"

#include <array>
#include <vector>

#include "engine/base/text.h"
#include "engine/types/time_zone.h"
#include "engine/types/timestamps.h"
#include "engine/types/value_text.h"

namespace qe::fuzz {
namespace {

template <size_t kCount>
using Texts = std::array<std::string_view, kCount>;

DataType RandomLeafType(Entropy& entropy) {
  constexpr std::array kTypes = {kBigint,  kVarchar,  kDouble, kBigint, kVarchar, kDouble,
                                 kBoolean, kInterval, kDate,   kBlob,   kUuid,    kUbigint};
  if (entropy.Percent(25))
    return entropy.Percent(40) ? DataType::Decimal(entropy.Percent(50) ? 38 : 6, 2)
                               : RandomTimeType(entropy);
  return entropy.Pick(kTypes);
}

// The sample at `index`, or the next one that is a value of the type.
std::string SampleAt(size_t index, DataType type) {
  const std::span texts = SampleTexts(type.kind);
  while (!ParseValue(texts[index % texts.size()], type)) ++index;
  return Cat({"CAST(", Quote(texts[index % texts.size()], '\''), " AS ", NameOf(type), ")"});
}

std::string WriteUncast(Entropy& entropy, DataType type) {
  if (entropy.Percent(12) || type == kNullType) return "NULL";
  if (!IsNested(type)) {
    const size_t samples = SampleTexts(type.kind).size();
    return SampleAt(entropy.Below(entropy.Percent(70) ? std::min<size_t>(samples, 3) : samples),
                    type);
  }
  std::vector<std::string> parts;
  if (type.kind == TypeKind::kStruct) {
    for (const StructField& field : type.fields())
      parts.push_back(Cat({Quote(field.name, '\''), ": ", WriteUncast(entropy, field.type)}));
    return '{' + Joined(parts, ", ") + '}';
  }
  if (type.kind == TypeKind::kMap && SampleTexts(type.key().kind).empty()) return "MAP {}";
  const size_t first_key = entropy.Below(2);
  for (size_t count = entropy.Below(type.kind == TypeKind::kMap ? 3 : 5); parts.size() < count;) {
    parts.push_back(type.kind == TypeKind::kMap
                        ? Cat({SampleAt(first_key + parts.size(), type.key()), ": ",
                               WriteUncast(entropy, type.value())})
                        : WriteUncast(entropy, type.element()));
  }
  return type.kind == TypeKind::kMap ? "MAP {" + Joined(parts, ", ") + '}'
                                     : '[' + Joined(parts, ", ") + ']';
}

}  // namespace

std::span<const std::string_view> SampleTexts(TypeKind kind) {
  static constexpr Texts<2> kBooleans = {"true", "false"};
  static constexpr Texts<8> kIntegers = {"1", "0",    "2",   "-1",
                                         "3", "-257", "256", "9223372036854775807"};
  static constexpr Texts<7> kDecimals = {"1",
                                         "0",
                                         "2",
                                         "-1",
                                         "0.5",
                                         "18446744073709551615",
                                         "-999999999999999999999999999999999999.99"};
  static constexpr Texts<8> kDoubles = {"1", "0", "-0", "2", "-1", "0.5", "NaN", "-inf"};
  static constexpr Texts<10> kTexts = {"a",
                                       "b",
                                       "",
                                       "ab",
                                       "a, b",
                                       "NULL",
                                       "it's \x01 a long text, in é: [1]",
                                       "[1, 2]",
                                       R"({"a": [1, "x\n"], "b": null})",
                                       "1"};
  static constexpr Texts<5> kDates = {"2024-01-31", "2024-02-01", "2023-12-31", "2024-03-10",
                                      "9999-12-31"};
  static constexpr Texts<8> kTimestamps = {"2024-11-03 05:30:00Z", "2024-11-03 06:30:00Z",
                                           "2024-03-10 02:30:00",  "2024-01-31",
                                           "2018-11-04 00:00:00",  "1969-12-31 23:59:59.999999999",
                                           "2262-04-11 23:47:16Z", "0001-01-01 00:00:00Z"};
  static constexpr Texts<4> kTimes = {"12:00:00", "00:00:00", "23:59:59.999999999", "01:30:00.5"};
  static constexpr Texts<7> kIntervals = {"1 day",       "24 hours", "1 month",         "1 hour",
                                          "-90 minutes", "30 days",  "1500 nanoseconds"};
  static constexpr Texts<5> kBlobs = {"a", "\\x00", "", "\\x01\\xFF",
                                      "a\\x00 and more than twelve bytes"};
  static constexpr Texts<3> kUuids = {"00000000-0000-0000-0000-000000000001",
                                      "80000000-0000-4000-8000-000000000000",
                                      "ffffffff-ffff-ffff-ffff-ffffffffffff"};
  switch (kind) {
    case TypeKind::kBoolean: return kBooleans;
    case TypeKind::kBigint: return kIntegers;
    case TypeKind::kDecimal: return kDecimals;
    case TypeKind::kDouble: return kDoubles;
    case TypeKind::kVarchar: return kTexts;
    case TypeKind::kDate: return kDates;
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs: return kTimestamps;
    case TypeKind::kTime: return kTimes;
    case TypeKind::kInterval: return kIntervals;
    case TypeKind::kBlob: return kBlobs;
    case TypeKind::kUuid: return kUuids;
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap:
    case TypeKind::kNull: break;
  }
  return {};
}

DataType RandomTimeType(Entropy& entropy) {
  if (entropy.Percent(15)) return kTimeOfDay;
  const bool is_zoned = entropy.Percent(65);
  const DataType type = TimestampType(is_zoned, entropy.Percent(35));
  if (!is_zoned || entropy.Percent(25)) return type;
  // Sao Paulo's clocks have skipped midnight.
  return type.InZone(
      FindTimeZone(entropy.OneOf({"America/New_York", "America/Sao_Paulo", "+05:45"})));
}

DataType RandomType(Entropy& entropy, int depth) {
  if (depth == 0 || entropy.Percent(50)) return RandomLeafType(entropy);
  const DataType part = RandomType(entropy, depth - 1);
  if (entropy.Percent(50)) return DataType::List(part);
  if (entropy.Percent(35)) return DataType::Map(entropy.Percent(50) ? kVarchar : kBigint, part);
  return DataType::Struct(
      {{"x", part}, {entropy.OneOf({"y", "odd \"name\""}), RandomType(entropy, depth - 1)}});
}

std::string WriteTypedValue(Entropy& entropy, DataType type) {
  return Cat({"CAST(", WriteUncast(entropy, type), " AS ", NameOf(type), ")"});
}

}  // namespace qe::fuzz
