#include "engine/io/text/field_loader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "fmt/core.h"

#include "engine/base/limits.h"
#include "engine/io/text/plain_values.h"
#include "engine/io/text/type_guess.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr auto kPlainPowersOfTen = [] {
  std::array<int64_t, kMostPlainDigits + 1> powers = {1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

// All that a TypeGuess asks of a number, provided that it has at most 17 digits or no fraction.
size_t ShapeOfNumber(const PlainNumber& number) {
  return (number.is_below_one ? 0 : number.whole) * 32 + number.fraction;
}

// Whether the tight loops could take the marker for a number or a date.
bool StartsLikeValue(std::string_view marker) {
  if (marker.starts_with('-')) marker.remove_prefix(1);
  return !marker.empty() && IsDigit(marker[0]);
}

}  // namespace

FieldLoader::FieldLoader(const ColumnDefinition& definition, FlatColumn& values,
                         const FieldRules& rules)
    : definition_(definition),
      values_(values),
      options_(rules.options),
      trims_(rules.trims),
      is_exact_(rules.is_exact && IsNumeric(definition.type)) {
  if (rules.options != nullptr) nulls_ = rules.options->nulls;
  if (rules.spelling) respeller_.emplace(*rules.spelling, *rules.options);
  if (rules.is_json && IsNested(definition.type))
    json_packer_.emplace(definition, rules.fields, rules.is_exact);
}

void FieldLoader::Push(const TextField& field) {
  const std::string_view trimmed = Trim(field.text);
  // An empty list of NULL markers arrives as one empty marker.
  if (!trimmed.empty() && std::ranges::count(nulls_, trimmed) > 0) return values_.PushNull();
  TextField plain = field;
  if (trims_ && !field.quoted) plain.text = trimmed;
  if (respeller_ && !trimmed.empty()) {
    const std::optional<std::string_view> respelled = respeller_->Plain(trimmed);
    if (!respelled) return PushMissing(field);
    plain.text = *respelled;
  }
  PushRespelled(plain);
}

bool FieldLoader::TryAll(std::span<const TextField> fields, bool is_json, FirstLook& look) try {
  PushAll(fields, &look, is_json);
  return true;
} catch (const TextFault&) {
  return false;
}

template <typename T, typename Read>
void FieldLoader::PushPlain(std::span<const TextField> fields, FirstLook* look, bool is_json,
                            Read read) {
  constexpr size_t kRun = 256;
  std::array<T, kRun> values;       // NOLINT(*-member-init): only what is written is read.
  std::array<uint8_t, kRun> nulls;  // NOLINT(*-member-init)
  while (!fields.empty()) {
    const size_t most = std::min(fields.size(), kRun);
    size_t count = 0;
    bool has_nulls = false;
    for (; count < most; ++count) {
      const TextField& field = fields[count];
      if (field.text.empty()) {
        if (field.quoted) break;
        if (!std::exchange(has_nulls, true)) nulls.fill(0);
        nulls[count] = 1;
        values[count] = {};
        continue;
      }
      const size_t shape = read(field, values[count]);
      if (shape == kNotPlain) break;
      if (look != nullptr && !shown_shapes_[shape]) [[unlikely]] {
        look->Add(field, is_json, *options_);
        // Any text may be the first that is no value.
        shown_shapes_[shape] = definition_.type != kVarchar || look->is_odd;
      }
    }
    values_.Append(values.data(), has_nulls ? nulls.data() : nullptr, count);
    if (count < most) {
      if (look != nullptr) look->Add(fields[count], is_json, *options_);
      Push(fields[count++]);
    }
    fields = fields.subspan(count);
  }
}

void FieldLoader::PushAll(std::span<const TextField> fields, FirstLook* look, bool is_json) {
  const DataType type = definition_.type;
  if (type == kVarchar) return PushText(fields, look, is_json);
  const auto push_times = [&](auto read_time) {
    PushPlain<int64_t>(fields, look, is_json, [=](const TextField& field, int64_t& value) {
      const std::optional<int64_t> time = read_time(field.text);
      value = time.value_or(0);
      if (!time) return kNotPlain;
      const bool is_far = !FitsNanoseconds(type == kDate ? value * kMicrosPerDay : value);
      return size_t{(is_far ? 1U : 0U) + (field.text.back() == 'Z' ? 2U : 0U)};
    });
  };
  if (!respeller_ && std::ranges::none_of(nulls_, StartsLikeValue)) {
    if (type == kDouble) return PushDoubles(fields, look, is_json);
    if (IsNumeric(type) && values_.representation() == Representation::kInt64)
      return PushScaled(fields, look, is_json);
    if (type == kDate) return push_times([](std::string_view text) { return ReadPlainDate(text); });
    if (type == kTimestamp || type == kTimestampTz)
      return push_times([](std::string_view text) { return ReadPlainTimestamp(text); });
  }
  for (const TextField& field : fields) {
    if (look != nullptr) look->Add(field, is_json, *options_);
    Push(field);
  }
}

void FieldLoader::PushText(std::span<const TextField> fields, FirstLook* look, bool is_json) {
  using Words = std::array<uint64_t, 2>;
  const auto read = [nulls = nulls_](const TextField& field, Words& value) {
    const std::string_view text = field.text;
    const bool is_plain = text.size() <= kMaxStringBytes &&
                          (field.quoted || (!IsSpace(text.front()) && !IsSpace(text.back()))) &&
                          (nulls.empty() || std::ranges::count(nulls, Trim(text)) == 0);
    value = WordsOfRefTo(text);
    return is_plain ? 0 : kNotPlain;
  };
  PushPlain<Words>(fields, look, is_json, read);
}

// Takes digits that need no rounding and cannot overflow. In JSON, quotes make a number text.
void FieldLoader::PushScaled(std::span<const TextField> fields, FirstLook* look, bool is_json) {
  const size_t scale = definition_.type.scale;
  const size_t most_digits = scale == 0 ? kMostPlainDigits : kMostPlainDigits - 1;
  const Range range = RangeOf(definition_.type);
  const auto read = [=, min = static_cast<int64_t>(range.min),
                     max = static_cast<int64_t>(range.max)](const TextField& field,
                                                            int64_t& value) {
    const std::optional<PlainNumber> number = ReadPlainNumber(field.text);
    if (!number || number->fraction > scale || number->whole + scale > most_digits ||
        (is_json && field.quoted))
      return kNotPlain;
    const int64_t size =
        static_cast<int64_t>(number->digits) * kPlainPowersOfTen[scale - number->fraction];
    value = number->is_negative ? -size : size;
    return min <= value && value <= max ? ShapeOfNumber(*number) : kNotPlain;
  };
  PushPlain<int64_t>(fields, look, is_json, read);
}

// A DOUBLE holds so few digits exactly, and the power of ten too, so the quotient is rounded right.
void FieldLoader::PushDoubles(std::span<const TextField> fields, FirstLook* look, bool is_json) {
  constexpr size_t kExactDigits = 15;
  const auto read = [=](const TextField& field, double& value) {
    const std::optional<PlainNumber> number = ReadPlainNumber(field.text);
    if (!number || number->whole + number->fraction > kExactDigits || (is_json && field.quoted))
      return kNotPlain;
    const double size = static_cast<double>(number->digits) /
                        static_cast<double>(kPlainPowersOfTen[number->fraction]);
    value = number->is_negative ? -size : size;
    return ShapeOfNumber(*number);
  };
  PushPlain<double>(fields, look, is_json, read);
}

void FieldLoader::PushMissing(const TextField& field) {
  const std::string_view trimmed = Trim(field.text);
  if (trimmed.empty() || (nulls_.empty() && IsMissingMarker(trimmed))) return values_.PushNull();
  const bool is_too_fine = IsTimestamp(definition_.type) && !CountsNanoseconds(definition_.type) &&
                           HasNanoseconds(trimmed);
  Fail(field, fmt::format("cannot read {}{} as {}", is_too_fine ? "the nanoseconds of " : "",
                          QuoteBriefly(field.text), NameOf(definition_.type)));
}

// `value` is what the column's type makes of the field.
void FieldLoader::RequireExact(const TextField& field, const Value& value) const {
  const std::string_view text = Trim(field.text);
  if (!IsSameNumber(text, value, definition_.type))
    Fail(field, fmt::format("{} would change as {}", QuoteBriefly(text), NameOf(definition_.type)));
}

void FieldLoader::Fail(const TextField& field, std::string_view problem) const {
  throw TextFault{.begin = field.begin,
                  .end = field.begin + field.text.size() + (field.quoted ? 2 : 0),
                  .message = fmt::format("{} for column '{}'", problem, definition_.name),
                  .is_of_value = true};
}

void FieldLoader::PushBytes(const TextField& field) {
  if (field.text.empty() && !field.quoted) return values_.PushNull();
  if (json_packer_ && !field.quoted) return values_.Push(StringRef(json_packer_->Pack(field)));
  const std::optional<Value> value = ParseValue(field.text, definition_.type);
  if (!value) return PushMissing(field);
  if (value->string().size() > kMaxStringBytes) Fail(field, "the value is too large");
  values_.PushValue(*value);
}

void FieldLoader::PushRespelled(const TextField& field) {
  const DataType type = definition_.type;
  if (type == kVarchar) {
    if (field.text.size() > kMaxStringBytes) Fail(field, "the text is too long");
    return field.text.empty() && !field.quoted ? values_.PushNull()
                                               : values_.Push(StringRef(field.text));
  }
  if (IsHeldAsBytes(type)) return PushBytes(field);
  if (type == kDouble) {
    if (const std::optional<double> real = ParseDouble(field.text)) {
      if (is_exact_) RequireExact(field, Value::Double(*real));
      return values_.Push(*real);
    }
  } else if (const std::optional<Int128> integer = ParseAsInteger(field.text, type)) {
    if (is_exact_) RequireExact(field, Value::Integer(*integer));
    return Dispatch(values_.representation(), [&]<typename T>() {
      if constexpr (IntegerElement<T>) values_.Push(static_cast<T>(*integer));
    });
  }
  PushMissing(field);
}

}  // namespace qe
