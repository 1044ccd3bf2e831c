#include "engine/io/json/shape.h"

#include <algorithm>
#include <utility>

#include "engine/base/buffer.h"
#include "engine/io/text/plain_values.h"

namespace qe {
namespace {

// Values with one look tell a TypeGuess the same. The looks of numbers follow these.
enum Look : uint8_t {
  kUnique,
  kTruth,
  kNearDay,
  kFarDay,
  kNearTime,
  kFarTime,
  kNearInstant,
  kFarInstant,
  kFirstNumber
};

size_t LookOfNumber(size_t whole, size_t fraction) {
  // With more digits than a DOUBLE has, the zeros among them matter too.
  if (fraction > 0 && whole + fraction >= kMostPlainDigits) return kUnique;
  return kFirstNumber + whole * kMostPlainDigits + fraction;
}

size_t LookOfString(std::string_view text) {
  if (const std::optional<int64_t> time = ReadPlainTimestamp(text)) {
    if (text.ends_with('Z')) return FitsNanoseconds(*time) ? kNearInstant : kFarInstant;
    return FitsNanoseconds(*time) ? kNearTime : kFarTime;
  }
  if (const std::optional<int64_t> day = ReadPlainDate(text))
    return FitsNanoseconds(*day * kMicrosPerDay) ? kNearDay : kFarDay;
  return kUnique;
}

}  // namespace

bool JsonShape::Admit(Kind kind) {
  if (kind_ == kind || (kind_ == Kind::kMap && kind == Kind::kStruct)) return true;
  if (kind_ == Kind::kStruct && kind == Kind::kMap) {
    BecomeMap();
  } else if (kind_ == Kind::kNull) {
    kind_ = kind;
    items_.resize(kind == Kind::kArray || kind == Kind::kMap ? 1 : 0);
  } else if (kind_ != Kind::kText) {
    BecomeText();
  }
  return kind_ != Kind::kText;
}

void JsonShape::BecomeMap() {
  kind_ = Kind::kMap;
  JsonShape& values = items_.emplace_back();
  for (const Field& field : std::exchange(fields_, {})) values.Merge(field.shape);
}

void JsonShape::BecomeText() {
  *this = {};
  kind_ = Kind::kText;
}

// Most values tell nothing new, and for those the call would cost more than the work.
[[gnu::always_inline]] inline void JsonShape::Add(JsonCursor& json, int depth) {
  if (kind_ == Kind::kText) return json.Check();
  const char first = json.Peek();
  if (first == '"') return AddString(json);
  if (first == '{' || first == '[') return AddNested(json, depth);
  const std::optional<JsonCursor::ShortNumber> number = json.AcceptShortNumber();
  if (!number) return AddWord(json);
  const size_t look = LookOfNumber(number->whole, number->fraction);
  if (!shown_[look] && Admit(Kind::kScalar)) Guess(number->text, /*is_string=*/false, look);
}

void JsonShape::Add(JsonCursor& json) { Add(json, 0); }

void JsonShape::AddNested(JsonCursor& json, int depth) {
  const char first = json.Peek();
  if (depth >= kMostDepth) BecomeText();
  if (!Admit(first == '{' ? Kind::kStruct : Kind::kArray)) return json.Check();
  if (kind_ == Kind::kStruct) return AddToStruct(json, depth);
  if (kind_ == Kind::kMap) return AddToMap(json, depth);
  for (bool more = json.Enter(']'); more; more = json.Next(']')) items_[0].Add(json, depth + 1);
}

void JsonShape::Guess(std::string_view text, bool is_string, size_t look) {
  if (look != kUnique && shown_[look]) return;
  shown_[look] = true;
  if (text.empty() || Trim(text).size() < text.size() || !guess_.Add(text, is_string)) BecomeText();
}

void JsonShape::AddString(JsonCursor& json) {
  std::string scratch;
  const std::string_view text = json.String(scratch);
  if (Admit(Kind::kScalar)) Guess(text, /*is_string=*/true, LookOfString(text));
}

void JsonShape::AddWord(JsonCursor& json) {
  static_assert(kFirstNumber + (kMostPlainDigits + 1) * kMostPlainDigits <= kLooks);
  const std::string_view word = json.Word();
  size_t look = kUnique;
  if (const std::optional<PlainNumber> number =
          word.empty() ? std::nullopt : ReadPlainNumber(word)) {
    look = LookOfNumber(number->whole, number->fraction);
  } else if (word == "null") {
    return;
  } else if (word == "true" || word == "false") {
    look = kTruth;
  } else {
    json.RequireValue(word);
  }
  if (Admit(Kind::kScalar)) Guess(word, /*is_string=*/false, look);
}

JsonShape::Field* JsonShape::FieldNamed(std::string_view name, size_t& next) {
  for (size_t tried = 0; tried < fields_.size(); ++tried) {
    if (next == fields_.size()) next = 0;
    if (Field& field = fields_[next++]; field.name == name) return &field;
  }
  // SQL cannot name a field without a name, and in Arrow a name ends at a zero.
  if (fields_.size() == kMostFields || name.empty() || name.find('\0') != std::string_view::npos)
    return nullptr;
  next = fields_.size() + 1;
  return &fields_.emplace_back(Field{std::string(name)});
}

// If the object proves this to be no struct, it is read again from its start.
void JsonShape::AddToStruct(JsonCursor& json, int depth) {
  const JsonCursor start = json;
  std::string scratch;
  size_t next = 0;
  ++objects_;
  for (bool more = json.Enter('}'); more; more = json.Next('}')) {
    const bool is_expected = next < fields_.size() && json.AcceptKey(fields_[next].key);
    Field* field = is_expected ? &fields_[next++] : FieldNamed(json.Key(scratch), next);
    if (field == nullptr || std::exchange(field->last_object, objects_) == objects_) {
      field == nullptr ? BecomeMap() : BecomeText();
      json = start;
      return AddNested(json, depth);
    }
    field->shape.Add(json, depth + 1);
  }
}

// Only text can hold an object that has a key twice.
void JsonShape::AddToMap(JsonCursor& json, int depth) {
  CountedVector<std::string> keys;
  std::string scratch;
  for (bool more = json.Enter('}'); more; more = json.Next('}')) {
    keys.emplace_back(json.Key(scratch));
    items_[0].Add(json, depth + 1);
  }
  std::ranges::sort(keys);
  if (std::ranges::adjacent_find(keys) != keys.end()) BecomeText();
}

void JsonShape::Merge(const JsonShape& later) {
  if (later.kind_ == Kind::kNull || !Admit(later.kind_)) return;
  guess_.Merge(later.guess_);
  if (!later.items_.empty()) items_[0].Merge(later.items_[0]);
  size_t next = 0;
  for (const Field& field : later.fields_) {
    Field* own = kind_ == Kind::kStruct ? FieldNamed(field.name, next) : nullptr;
    if (own == nullptr) Admit(Kind::kMap);
    (own != nullptr ? own->shape : items_[0]).Merge(field.shape);
  }
}

DataType JsonShape::TypeAt(int depth) const {
  if (kind_ == Kind::kScalar) return guess_.Type();
  const int inside = depth + (kind_ == Kind::kMap ? 2 : 1);
  if (inside > kMostDepth) return kVarchar;
  if (kind_ == Kind::kArray) return DataType::List(items_[0].TypeAt(inside));
  if (kind_ == Kind::kMap) return DataType::Map(kVarchar, items_[0].TypeAt(inside));
  std::vector<StructField> fields;
  fields.reserve(fields_.size());
  size_t parts = 0;
  for (const Field& field : fields_) {
    const DataType type =
        fields.emplace_back(StructField{field.name, field.shape.TypeAt(inside)}).type;
    parts += IsNested(type) ? type.detail->parts : 1;
  }
  return fields.empty() || parts > kMostParts ? kVarchar : DataType::Struct(std::move(fields));
}

}  // namespace qe
