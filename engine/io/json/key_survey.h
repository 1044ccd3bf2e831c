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
#include "engine/io/json/shape.h"

namespace qe {

class KeySurvey {
 public:
  struct Key {
    std::string name;
    size_t begin;  // Where its first value starts.
    // Null once it has had a string, a number or a boolean. Such columns get their types as CSV's
    // do, and only if a query reads them.
    std::shared_ptr<JsonShape> shape = std::make_shared<JsonShape>();
    size_t last_record = 0;
  };

  // `options` must outlive this.
  explicit KeySurvey(const FileOptions& options) : options_(&options) {}

  // Passes over one object. Throws TextFault.
  void Add(JsonCursor& json);
  // `later` has objects that follow these, with offsets that count from `base`.
  void Merge(const KeySurvey& later, size_t base);

  size_t records() const { return records_; }
  // In the order of first appearance.
  const std::vector<Key>& keys() const { return keys_; }
  // `likely` is tried first, since objects mostly have their keys in one order.
  std::optional<size_t> Find(std::string_view name, size_t likely) const {
    if (likely < keys_.size() && keys_[likely].name == name) return likely;
    const auto found = ordinals_.find(name);
    return found != ordinals_.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  size_t FindOrAdd(std::string_view name, size_t likely, size_t begin);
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
