#include "engine/io/json/value_packer.h"

#include <optional>
#include <utility>

#include "fmt/core.h"

#include "engine/io/map_keys.h"
#include "engine/io/text/plain_values.h"
#include "engine/io/text/type_guess.h"
#include "engine/types/decimal.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr size_t kNoOffset = SIZE_MAX;

// Takes the commonest spellings of the commonest types, and leaves all others to ParseValue.
std::optional<Int128> ReadPlainScalar(const TextField& field, DataType type) {
  if (type == kTimestamp) return ReadPlainTimestamp(field.text);
  if (type == kDate) return ReadPlainDate(field.text);
  if (field.quoted || field.text.empty()) return std::nullopt;
  if (type == kBoolean && (field.text == "true" || field.text == "false"))
    return field.text == "true" ? 1 : 0;
  if (!IsNumeric(type) || type == kDouble) return std::nullopt;
  const std::optional<PlainNumber> number = ReadPlainNumber(field.text);
  if (!number || number->fraction > type.scale || type.scale > kMostPlainDigits)
    return std::nullopt;
  const Int128 size = number->digits * PowerOfTen(type.scale - static_cast<int>(number->fraction));
  const Int128 value = number->is_negative ? -size : size;
  return type == kBigint || RangeOf(type).Contains(value) ? std::optional(value) : std::nullopt;
}

// The search starts at `next`, since objects mostly have their keys in the type's order.
std::optional<size_t> FindFieldOfKey(std::span<const StructField> fields, std::string_view key,
                                     size_t& next) {
  for (size_t tried = 0; tried < fields.size(); ++tried) {
    if (next == fields.size()) next = 0;
    if (fields[next++].name == key) return next - 1;
  }
  for (size_t i = 0; i < fields.size(); ++i) {
    if (EqualsIgnoringCase(fields[i].name, key)) return i;
  }
  return std::nullopt;
}

}  // namespace

JsonValuePacker::Place::Place(DataType its_type, const FieldSelection* selection)
    : type(its_type), is_read(selection != nullptr) {
  if (selection == nullptr || !IsNested(type)) return;
  if (type.kind != TypeKind::kStruct) {
    const FieldSelection whole;
    children.emplace_back(type.kind == TypeKind::kMap ? type.value() : type.element(), &whole);
    return;
  }
  children.reserve(type.fields().size());
  for (const StructField& field : type.fields())
    children.emplace_back(field.type, selection->Find(field.name));
  fields_selected = selection->fields.size();
}

JsonValuePacker::JsonValuePacker(const ColumnDefinition& column, const FieldSelection& selection,
                                 bool is_exact)
    : column_(column), is_exact_(is_exact), root_(column.type, &selection) {}

std::string_view JsonValuePacker::Pack(const TextField& field) {
  packer_.Clear();
  JsonCursor json(field.text, field.begin);
  PackItems(root_, json);
  if (packer_.packed().size() > kMaxStringBytes) Fail(field.begin, "the value is too large");
  return packer_.packed();
}

void JsonValuePacker::Fail(size_t offset, std::string_view problem) const {
  throw TextFault{.begin = offset,
                  .end = offset + 1,
                  .message = fmt::format("{} for column '{}'", problem, column_.name),
                  .is_of_value = true};
}

void JsonValuePacker::FailAtMisfit(JsonCursor& json, DataType type) const {
  const size_t offset = json.offset();
  Fail(offset, fmt::format("cannot read {} as {}", QuoteBriefly(json.Skip()), NameOf(type)));
}

void JsonValuePacker::PackValue(Place& place, JsonCursor& json) {
  const char first = json.Peek();
  const size_t offset = json.offset();
  if (first == 'n' && JsonCursor(json).Word() == "null") {
    json.Word();
    packer_.Add(Item());
  } else if (IsNested(place.type)) {
    packer_.Open();
    PackItems(place, json);
    packer_.Close();
  } else if (first == '"') {
    PackScalar({json.String(scratch_), offset, true}, place.type);
  } else if (place.type == kVarchar || (first != '{' && first != '[')) {
    PackScalar({json.Skip(), offset, false}, place.type);
  } else {
    FailAtMisfit(json, place.type);
  }
}

void JsonValuePacker::PackScalar(const TextField& field, DataType type) {
  if (type == kVarchar) return packer_.Add(Item::Bytes(field.text));
  if (const std::optional<Int128> plain = ReadPlainScalar(field, type))
    return packer_.Add(Item::Integer(*plain));
  const std::optional<Value> value = ParseValue(field.text, type);
  if (!value)
    Fail(field.begin, fmt::format("cannot read {} as {}", QuoteBriefly(field.text), NameOf(type)));
  if (is_exact_ && IsNumeric(type) && !IsSameNumber(Trim(field.text), *value, type))
    Fail(field.begin, fmt::format("{} would change as {}", QuoteBriefly(field.text), NameOf(type)));
  packer_.Add(Item::Of(*value, type));
}

void JsonValuePacker::PackItems(Place& place, JsonCursor& json) {
  if (json.Peek() != (place.type.kind == TypeKind::kList ? '[' : '{'))
    FailAtMisfit(json, place.type);
  if (place.type.kind == TypeKind::kStruct) return PackFields(place, json);
  if (place.type.kind == TypeKind::kMap) return PackEntries(place, json);
  for (bool more = json.Enter(']'); more; more = json.Next(']')) PackValue(place.children[0], json);
}

void JsonValuePacker::FindFields(Place& place, JsonCursor& json) {
  place.offsets.assign(place.children.size(), kNoOffset);
  size_t next = 0;
  size_t found = 0;
  for (bool more = json.Enter('}'); more; more = json.Next('}')) {
    const std::string_view key = json.Key(scratch_);
    const std::optional<size_t> field = FindFieldOfKey(place.type.fields(), key, next);
    json.Peek();
    const size_t offset = json.offset();
    const bool is_null = json.Skip() == "null";
    if (!field && is_exact_ && !is_null)
      Fail(offset, fmt::format("there is no field for key {} in the type", QuoteBriefly(key)));
    if (!field || !place.children[*field].is_read) continue;
    if (std::exchange(place.offsets[*field], offset) != kNoOffset)
      Fail(offset, fmt::format("an object has key {} twice", QuoteBriefly(key)));
    if (++found < place.fields_selected || place.fields_selected == 0) continue;
    // Nothing that is wanted follows the column's own object.
    if (&place != &root_) json.SkipRest();
    return;
  }
}

// Keys come in any order, so their values are first found, and then read in the type's.
void JsonValuePacker::PackFields(Place& place, JsonCursor& json) {
  FindFields(place, json);
  const size_t end = json.offset();
  for (size_t i = 0; i < place.children.size(); ++i) {
    if (place.offsets[i] == kNoOffset) {
      packer_.Add(Item());
      continue;
    }
    json.MoveTo(place.offsets[i]);
    PackValue(place.children[i], json);
  }
  json.MoveTo(end);
}

void JsonValuePacker::PackEntries(Place& place, JsonCursor& json) {
  const size_t offset = json.offset();
  const size_t begin = packer_.packed().size();
  for (bool more = json.Enter('}'); more; more = json.Next('}')) {
    packer_.Open();
    json.Peek();
    const size_t key_offset = json.offset();
    PackScalar({json.Key(scratch_), key_offset, true}, place.type.key());
    PackValue(place.children[0], json);
    packer_.Close();
  }
  if (FindFaultOfKeys(std::string_view(packer_.packed()).substr(begin), place.type))
    Fail(offset, "an object has a key twice");
}

}  // namespace qe
