// The first pass over a JSON file's objects. It checks them, finds their keys, which are the
// table's columns, and finds the shape of each column that has objects or arrays.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/io/json/member_index.h"
#include "engine/io/json/shape.h"

namespace qe {

class KeySurvey {
 public:
  struct Key {
    std::string name;
    size_t begin;  // Where its first value starts.
    ExpectedKey expected{name};
    // Null once it has had a string, a number or a boolean. Such columns get their types as CSV's
    // do, and only if a query reads them.
    std::shared_ptr<JsonShape> shape = std::make_shared<JsonShape>();
    size_t last_record = 0;
  };

  // `options` must outlive this.
  explicit KeySurvey(const FileOptions& options) : options_(&options) {}

  // Passes over one object, and adds it to `index`. Throws TextFault.
  void Add(JsonCursor& json, MemberIndex& index);
  // `later` has objects that follow these, with offsets that count from `base`. Returns the number
  // that each of its keys has here.
  CountedVector<size_t> Merge(const KeySurvey& later, size_t base);

  size_t records() const { return records_; }
  // In the order of first appearance.
  const std::vector<Key>& keys() const { return keys_; }
  // Takes the next key, and returns its number, or that of all keys if it is none of them. `likely`
  // is tried first.
  size_t TakeKnownKey(JsonCursor& json, size_t likely) const {
    if (likely < keys_.size() && json.AcceptKey(keys_[likely].expected)) return likely;
    std::string scratch;
    return Find(json.Key(scratch)).value_or(keys_.size());
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::optional<size_t> Find(std::string_view name) const;
  size_t FindOrAdd(std::string_view name, size_t begin);
  void AddValue(Key& key, JsonCursor& json) const;

  const FileOptions* options_;
  std::vector<Key> keys_;
  std::unordered_map<std::string, size_t, Hash, std::equal_to<>> ordinals_;
  size_t records_ = 0;
  Charge charge_;
};

// Passes over one object, and throws the TextFault that KeySurvey::Add would.
void CheckJsonRecord(JsonCursor& json);

}  // namespace qe
