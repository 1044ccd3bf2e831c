#include "engine/io/json/key_survey.h"

#include <unordered_set>
#include <utility>

#include "fmt/core.h"

#include "engine/io/text/column_survey.h"

namespace qe {
namespace {

TextFault RepeatedKey(std::string_view key, size_t offset) {
  return {offset, offset, fmt::format("this object has key {} twice", QuoteBriefly(key))};
}

}  // namespace

size_t KeySurvey::FindOrAdd(std::string_view name, size_t likely, size_t begin) {
  constexpr size_t kBytesForKey = 128 + sizeof(JsonShape);
  if (const std::optional<size_t> known = Find(name, likely)) return *known;
  charge_.Add(kBytesForKey + 2 * name.size());
  ordinals_.emplace(name, keys_.size());
  keys_.push_back({std::string(name), begin});
  return keys_.size() - 1;
}

void KeySurvey::AddValue(Key& key, JsonCursor& json) const {
  if (key.shape == nullptr) return json.Check();
  const char first = json.Peek();
  if (first == '{' || first == '[') return key.shape->Add(json);
  std::string scratch;
  const std::string_view text = first == '"' ? json.String(scratch) : json.Word();
  if (first != '"') json.RequireValue(text);
  const bool is_null = (first != '"' && text == "null") ||
                       (!Trim(text).empty() && IsListedNull(Trim(text), *options_));
  if (!is_null) key.shape = nullptr;
}

void KeySurvey::Add(JsonCursor& json) {
  ++records_;
  std::string scratch;
  size_t next = 0;
  for (bool more = json.Enter('}'); more; more = json.Next('}')) {
    const std::string_view name = json.Key(scratch);
    json.Peek();
    next = FindOrAdd(name, next, json.offset());
    Key& key = keys_[next++];
    if (std::exchange(key.last_record, records_) == records_)
      throw RepeatedKey(name, json.offset());
    AddValue(key, json);
  }
}

void KeySurvey::Merge(const KeySurvey& later, size_t base) {
  records_ += later.records_;
  size_t next = 0;
  for (const Key& theirs : later.keys_) {
    next = FindOrAdd(theirs.name, next, base + theirs.begin);
    std::shared_ptr<JsonShape>& shape = keys_[next++].shape;
    if (theirs.shape == nullptr) shape = nullptr;
    if (shape != nullptr) shape->Merge(*theirs.shape);
  }
}

void CheckJsonRecord(JsonCursor& json) {
  std::unordered_set<std::string> keys;
  std::string scratch;
  for (bool more = json.Enter('}'); more; more = json.Next('}')) {
    const std::string_view key = json.Key(scratch);
    json.Peek();
    if (!keys.emplace(key).second) throw RepeatedKey(key, json.offset());
    json.Check();
  }
}

}  // namespace qe
