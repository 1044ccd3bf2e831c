#include "engine/functions/json_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "fmt/core.h"

#include "engine/functions/common_type.h"
#include "engine/functions/json_value.h"
#include "engine/types/map_keys.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

void AppendJsonString(std::string_view text, std::string& out) {
  constexpr std::string_view kSpecial = "\"\\\n\r\t";
  out += '"';
  for (const char c : text) {
    if (const size_t special = kSpecial.find(c); special != std::string_view::npos) {
      out += {'\\', "\"\\nrt"[special]};
    } else if (static_cast<uint8_t>(c) < ' ') {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  out += '"';
}

bool AddJsonItem(const JsonValue& json, DataType type, Packer& out);

bool AddJsonFields(const JsonValue& object, DataType type, Packer& out) {
  std::vector<std::optional<JsonValue>> values(type.fields().size());
  for (const auto& [key, value] : object.Children()) {
    if (const std::optional<size_t> field = FindField(type, key)) values[*field] = value;
  }
  for (size_t i = 0; i < values.size(); ++i) {
    if (!values[i]) out.Add(Item());
    if (values[i] && !AddJsonItem(*values[i], type.fields()[i].type, out)) return false;
  }
  return true;
}

bool AddJsonEntries(const JsonValue& object, DataType type, Packer& out) {
  Packer entries;
  for (const auto& [text, value] : object.Children()) {
    const std::optional<Value> key = ParseValue(text, type.key());
    if (!key) return false;
    entries.Open();
    entries.Add(Item::Of(*key, type.key()));
    if (!AddJsonItem(value, type.value(), entries)) return false;
    entries.Close();
  }
  out.AddPacked(entries.packed());
  return !FindFaultOfKeys(entries.packed(), type);
}

bool AddJsonChildren(const JsonValue& json, DataType type, Packer& out) {
  if (type.kind == TypeKind::kStruct) return json.is_object() && AddJsonFields(json, type, out);
  if (type.kind == TypeKind::kMap) return json.is_object() && AddJsonEntries(json, type, out);
  return json.is_array() && std::ranges::all_of(json.Children(), [&](const auto& child) {
           return AddJsonItem(child.second, type.element(), out);
         });
}

bool AddJsonItem(const JsonValue& json, DataType type, Packer& out) {
  if (json.is_null() || !IsNested(type)) {
    const std::optional<Value> value = json.is_null() ? Value() : ParseValue(json.Text(), type);
    if (value) out.Add(Item::Of(*value, type));
    return value.has_value();
  }
  out.Open();
  const bool fits = AddJsonChildren(json, type, out);
  out.Close();
  return fits;
}

// Removes one step from the path.
std::optional<JsonStep> TakeJsonStep(std::string_view& path) {
  const auto take = [&](size_t skipped, size_t end, size_t closer) {
    const std::string_view text = path.substr(skipped, end - skipped);
    path.remove_prefix(std::min(end, path.size() - closer) + closer);
    return text;
  };
  if (path.starts_with(".\"")) {
    const size_t end = path.find('"', 2);
    if (end == std::string_view::npos) return std::nullopt;
    return std::string(take(2, end, 1));
  }
  if (path.starts_with('.')) {
    const std::string_view key = take(1, path.find_first_of(".[", 1), 0);
    if (key.empty() || key == "*") return std::nullopt;
    return std::string(key);
  }
  if (!path.starts_with('[') || path.find(']') == std::string_view::npos) return std::nullopt;
  const std::string_view digits = take(path.starts_with("[#-") ? 2 : 1, path.find(']'), 1);
  int64_t index = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), index);
  if (error != std::errc() || end != digits.end()) return std::nullopt;
  return index;
}

}  // namespace

void AppendJson(const Item& item, DataType type, std::string& out) {
  if (item.is_null()) {
    out += "null";
  } else if (IsNested(type)) {
    out += type.kind == TypeKind::kList ? '[' : '{';
    size_t index = 0;
    for (const Item child : Items(item)) {
      if (index > 0) out += ',';
      const bool is_entry = type.kind == TypeKind::kMap;
      if (type.kind != TypeKind::kList) {
        AppendJsonString(is_entry ? FormatValue(Items(child).At(0).ToValue(), type.key())
                                  : type.fields()[index].name,
                         out);
        out += ':';
      }
      AppendJson(is_entry ? Items(child).At(1) : child,
                 is_entry ? type.value() : TypeOfItem(type, index), out);
      ++index;
    }
    out += type.kind == TypeKind::kList ? ']' : '}';
  } else if (type == kBoolean ||
             (IsNumeric(type) && (type != kDouble || std::isfinite(item.real())))) {
    out += FormatValue(item.ToValue(), type);
  } else {
    AppendJsonString(FormatValue(item.ToValue(), type), out);
  }
}

std::optional<std::string> ParseJsonAs(std::string_view json, DataType type) {
  const std::optional<JsonValue> value = JsonValue::Parse(json);
  Packer items;
  if (!value || !AddJsonChildren(*value, type, items)) return std::nullopt;
  return std::move(items).Take();
}

std::optional<std::vector<JsonStep>> ParseJsonPath(std::string_view path) {
  // Other engines take this for a JSON Pointer, and so it must not be looked up as a key.
  if (path.starts_with('/')) return std::nullopt;
  if (path != "$" && !path.starts_with("$.") && !path.starts_with("$["))
    return std::vector<JsonStep>{std::string(path)};
  std::vector<JsonStep> steps;
  for (path.remove_prefix(1); !path.empty();) {
    std::optional<JsonStep> step = TakeJsonStep(path);
    if (!step) return std::nullopt;
    steps.push_back(*std::move(step));
  }
  return steps;
}

}  // namespace qe
