// A value in a JSON text. It is a view of that text, so a number keeps all of its digits.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qe {

class JsonValue {
 public:
  // Empty unless the text is well-formed.
  static std::optional<JsonValue> Parse(std::string_view text);

  std::string_view json() const { return json_; }
  bool is_null() const { return json_ == "null"; }
  bool is_string() const { return json_[0] == '"'; }
  bool is_array() const { return json_[0] == '['; }
  bool is_object() const { return json_[0] == '{'; }

  // The characters of a string, and the JSON of anything else.
  std::string Text() const;
  // The members of an object or the items of an array, whose keys are empty. Others have none.
  std::vector<std::pair<std::string, JsonValue>> Children() const;

 private:
  explicit JsonValue(std::string_view json) : json_(json) {}

  std::string_view json_;
};

}  // namespace qe
