// The functions of JSON text. The binder maps -> and ->> to the first two.
#include <algorithm>

#include "engine/base/text.h"
#include "engine/functions/generic.h"
#include "engine/functions/json_text.h"
#include "engine/functions/json_value.h"
#include "engine/functions/registry.h"

namespace qe {
namespace {

std::optional<JsonValue> JsonChild(const JsonValue& parent, const JsonStep& step) {
  const auto* key = std::get_if<std::string>(&step);
  if (key != nullptr ? !parent.is_object() : !parent.is_array()) return std::nullopt;
  const std::vector<std::pair<std::string, JsonValue>> children = parent.Children();
  if (key != nullptr) {
    const auto found =
        std::ranges::find_if(children, [&](const auto& child) { return child.first == *key; });
    return found != children.end() ? std::optional(found->second) : std::nullopt;
  }
  const int64_t index =
      std::get<int64_t>(step) + (std::get<int64_t>(step) < 0 ? std::ssize(children) : 0);
  if (index < 0 || index >= std::ssize(children)) return std::nullopt;
  return children[index].second;
}

using OfJson = Fault (*)(const Call&, Item&, const JsonValue&);

// Applies a function to the value that a path or an index leads to. NULL if there is none.
template <OfJson kFunction>
Fault AtJsonPath(const Call& call, Item& result, ItemSpan args) {
  const std::optional<std::vector<JsonStep>> steps =
      call.types.arguments[1] == kBigint
          ? std::vector{JsonStep(static_cast<int64_t>(args[1].integer()))}
          : ParseJsonPath(args[1].string());
  if (!steps) return Fault::kMalformedJsonPath;
  std::string scratch;
  const std::string_view text = args[0].bytes(scratch);
  std::optional<JsonValue> value = JsonValue::Parse(text);
  // Where a file's shapes disagree, a string stands without its quotes. It has no parts.
  const bool asks_for_part = !steps->empty() || call.types.result != kVarchar;
  if (!value && asks_for_part && !Trim(text).starts_with('{') && !Trim(text).starts_with('['))
    value = JsonValue::Parse(R"("")");
  if (!value) return Fault::kMalformedJson;
  for (const JsonStep& step : *steps) {
    if (value) value = JsonChild(*value, step);
  }
  return value ? kFunction(call, result, *value) : Give(result, Item());
}

Fault AsJson(const Call& call, Item& result, const JsonValue& value) {
  return GiveBytes(call, result, value.json());
}

Fault AsPlainText(const Call& call, Item& result, const JsonValue& value) {
  return value.is_null() ? Give(result, Item()) : GiveBytes(call, result, value.Text());
}

Fault JsonArrayLength(const Call&, Item& result, const JsonValue& value) {
  return Give(result, Item::Integer(value.is_array() ? value.Children().size() : 0));
}

Fault JsonKeys(const Call& call, Item& result, const JsonValue& value) {
  Packer keys;
  for (const auto& [key, child] : value.Children()) {
    if (value.is_object()) keys.Add(Item::Bytes(key));
  }
  return GiveNested(call, result, keys);
}

Fault IsValidJson(const Call&, Item& result, ItemSpan args) {
  return Give(result, Item::Boolean(JsonValue::Parse(args[0].string()).has_value()));
}

Fault ToJson(const Call& call, Item& result, ItemSpan args) {
  std::string json;
  AppendJson(args[0], call.types.arguments[0], json);
  return GiveBytes(call, result, json);
}

template <OfJson kFunction>
Function OfJsonPath(std::string_view name, DataType path, DataType result) {
  return Generic(name, {kVarchar, path}, result, AtJsonPath<kFunction>, MayFail, Nulls::kMayArise);
}

}  // namespace

std::vector<Function> JsonFunctions() {
  return {
      OfJsonPath<AsJson>("json_extract", kVarchar, kVarchar),
      OfJsonPath<AsJson>("json_extract", kBigint, kVarchar),
      OfJsonPath<AsPlainText>("json_extract_string", kVarchar, kVarchar),
      OfJsonPath<AsPlainText>("json_extract_string", kBigint, kVarchar),
      OfJsonPath<JsonArrayLength>("json_array_length", kVarchar, kBigint),
      OfJsonPath<JsonKeys>("json_keys", kVarchar, DataType::List(kVarchar)),
      Generic("json_valid", {kVarchar}, kBoolean, IsValidJson),
      Generic("to_json", {Shape::kAny}, kVarchar, ToJson),
  };
}

}  // namespace qe
