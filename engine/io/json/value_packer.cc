#include "engine/io/json/value_packer.h"

#include <optional>
#include <utility>

#include "fmt/core.h"

#include "engine/io/text/plain_values.h"
#include "engine/io/text/type_guess.h"
#include "engine/types/map_keys.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr size_t kNoOffset = SIZE_MAX;

// Takes the commonest spellings of the commonest types, and leaves all others to ParseValue.
bool ReadPlainScalar(const TextField& field, DataType type, int64_t& value) {
  if (type == kTimestamp || type == kTimestampTz || type == kDate) {
    const std::optional<int64_t> time =
        type == kDate ? ReadPlainDate(field.text) : ReadPlainTimestamp(field.text);
    value = time.value_or(0);
    return time.has_value();
  }
  if (field.quoted || field.text.empty()) return false;
  if (type == kBoolean) {
    value = field.text == "true" ? 1 : 0;
    return value == 1 || field.text == "false";
  }
  if (!IsNumeric(type) || type == kDouble) return false;
  const std::optional<PlainNumber> number = ReadPlainNumber(field.text);
  if (!number || number->fraction > type.scale || number->whole + type.scale > kMostPlainDigits)
    return false;
  value = static_cast<int64_t>(number->digits);
  for (size_t digits = number->fraction; digits < type.scale; ++digits) value *= 10;
  if (number->is_negative) value = -value;
  return type == kBigint || RangeOf(type).Contains(value);
}

// The search starts at `next`, since objects mostly have their keys in the type's order. Returns
// the number of fields if there is none.
size_t FindFieldOfKey(std::span<const StructField> fields, std::string_view key, size_t& next) {
  for (size_t tried = 0; tried < fields.size(); ++tried) {
    if (next == fields.size()) next = 0;
    if (fields[next++].name == key) return next - 1;
  }
  for (size_t i = 0; i < fields.size(); ++i) {
    if (EqualsIgnoringCase(fields[i].name, key)) return i;
  }
  return fields.size();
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
  keys.reserve(type.fields().size());
  for (const StructField& field : type.fields()) {
    children.emplace_back(field.type, selection->Find(field.name));
    keys.emplace_back(field.name);
  }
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
  if (int64_t plain = 0; ReadPlainScalar(field, type, plain))
    return packer_.Add(Item::Integer(plain));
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

size_t JsonValuePacker::PackFieldsInOrder(Place& place, JsonCursor& json) {
  const std::span<const StructField> fields = place.type.fields();
  place.offsets.assign(place.children.size(), kNoOffset);
  size_t next = 0;
  size_t found = 0;
  size_t packed = 0;
  for (bool more = json.Enter('}'); more; more = json.Next('}')) {
    const bool is_expected = next < fields.size() && json.AcceptKey(place.keys[next]);
    const std::string_view key = is_expected ? fields[next].name : json.Key(scratch_);
    const size_t field = is_expected ? next++ : FindFieldOfKey(fields, key, next);
    const bool is_known = field < fields.size();
    json.Peek();
    const size_t offset = json.offset();
    if (!is_known || !place.children[field].is_read) {
      if (const std::string_view value = json.Skip(); !is_known && is_exact_ && value != "null")
        Fail(offset, fmt::format("there is no field for key {} in the type", QuoteBriefly(key)));
      continue;
    }
    if (std::exchange(place.offsets[field], offset) != kNoOffset)
      Fail(offset, fmt::format("an object has key {} twice", QuoteBriefly(key)));
    for (; !place.children[packed].is_read; ++packed) packer_.Add(Item());
    if (field == packed) {
      PackValue(place.children[packed++], json);
    } else {
      json.Skip();
    }
    if (++found < place.fields_selected || place.fields_selected == 0) continue;
    // Nothing that is wanted follows the column's own object.
    if (&place != &root_) json.SkipRest();
    break;
  }
  return packed;
}

// Keys come in any order, so a value that comes before its turn is read afterwards.
void JsonValuePacker::PackFields(Place& place, JsonCursor& json) {
  const size_t packed = PackFieldsInOrder(place, json);
  const size_t end = json.offset();
  for (size_t i = packed; i < place.children.size(); ++i) {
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
