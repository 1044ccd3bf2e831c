#include "engine/io/json/key_survey.h"

#include <unordered_set>
#include <utility>

#include "fmt/core.h"

#include "engine/io/text/column_survey.h"

namespace qe {
namespace {

TextFault RepeatedKey(std::string_view key, JsonCursor& json) {
  json.Peek();
  return {json.offset(), json.offset(),
          fmt::format("this object has key {} twice", QuoteBriefly(key))};
}

}  // namespace

std::optional<size_t> KeySurvey::Find(std::string_view name) const {
  const auto found = ordinals_.find(name);
  return found != ordinals_.end() ? std::optional(found->second) : std::nullopt;
}

size_t KeySurvey::FindOrAdd(std::string_view name, size_t begin) {
  constexpr size_t kBytesForKey = 64 + sizeof(Key) + sizeof(JsonShape);
  if (const std::optional<size_t> known = Find(name)) return *known;
  charge_.Add(kBytesForKey + 2 * name.size());
  ordinals_.emplace(name, keys_.size());
  keys_.push_back({std::string(name), begin});
  return keys_.size() - 1;
}

void KeySurvey::AddValue(Key& key, JsonCursor& json) const {
  const char first = json.Peek();
  if (first == '{' || first == '[') return key.shape->Add(json);
  std::string scratch;
  const std::string_view text = first == '"' ? json.String(scratch) : json.Word();
  if (first != '"') json.RequireValue(text);
  const bool is_null = (first != '"' && text == "null") ||
                       (!Trim(text).empty() && IsListedNull(Trim(text), *options_));
  if (!is_null) key.shape = nullptr;
}

void KeySurvey::Add(JsonCursor& json, MemberIndex& index) {
  ++records_;
  index.AddObject(json.offset());
  std::string scratch;
  size_t next = 0;
  for (bool more = json.Enter('}'); more; more = json.Next('}')) {
    if (next == keys_.size() || !json.AcceptKey(keys_[next].expected)) {
      const std::string_view name = json.Key(scratch);
      json.Peek();
      next = FindOrAdd(name, json.offset());
    }
    Key& key = keys_[next++];
    if (std::exchange(key.last_record, records_) == records_) throw RepeatedKey(key.name, json);
    json.Peek();
    const size_t begin = json.offset();
    key.shape == nullptr ? json.Check() : AddValue(key, json);
    index.AddMember(next - 1, begin, json.offset());
  }
}

CountedVector<size_t> KeySurvey::Merge(const KeySurvey& later, size_t base) {
  records_ += later.records_;
  CountedVector<size_t> numbers;
  numbers.reserve(later.keys_.size());
  for (const Key& theirs : later.keys_) {
    numbers.push_back(FindOrAdd(theirs.name, base + theirs.begin));
    std::shared_ptr<JsonShape>& shape = keys_[numbers.back()].shape;
    if (theirs.shape == nullptr) shape = nullptr;
    if (shape != nullptr) shape->Merge(*theirs.shape);
  }
  return numbers;
}

void CheckJsonRecord(JsonCursor& json) {
  std::unordered_set<std::string> keys;
  std::string scratch;
  for (bool more = json.Enter('}'); more; more = json.Next('}')) {
    const std::string_view key = json.Key(scratch);
    if (!keys.emplace(key).second) throw RepeatedKey(key, json);
    json.Check();
  }
}

}  // namespace qe
