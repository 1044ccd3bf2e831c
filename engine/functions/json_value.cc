#include "engine/functions/json_value.h"

#include "simdjson.h"

#include "engine/base/text.h"

namespace qe {
namespace {

namespace ondemand = simdjson::ondemand;

constexpr int kMaxJsonDepth = 512;

// A copy of a text with the padding that simdjson reads past its end. It stands in an array, since
// a scalar can be walked like any other value only there.
class WrappedJson {
 public:
  explicit WrappedJson(std::string_view json) : text_('[' + std::string(json) + ']') {
    thread_local ondemand::parser parser;
    const size_t size = text_.size();
    text_.resize(size + simdjson::SIMDJSON_PADDING);
    document_ = parser.iterate(text_.data(), size, text_.size());
  }

  ondemand::document& document() { return document_; }
  ondemand::value value() { return document_.at(0); }
  // The part of `json` that a part of this copy stands for.
  std::string_view InOriginal(std::string_view part, std::string_view json) const {
    return Trim(json.substr(part.data() - text_.data() - 1, part.size()));
  }

 private:
  std::string text_;
  ondemand::document document_;
};

// On-demand parsing checks only what is read, so this reads everything. It throws at a fault.
void ReadWhole(ondemand::value value, int depth) {
  if (depth > kMaxJsonDepth) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
  switch (value.type()) {
    case ondemand::json_type::array:
      for (ondemand::value item : value.get_array()) ReadWhole(item, depth + 1);
      break;
    case ondemand::json_type::object:
      for (ondemand::field member : value.get_object()) {
        member.unescaped_key().value();
        ReadWhole(member.value(), depth + 1);
      }
      break;
    case ondemand::json_type::string: value.get_string().value(); break;
    case ondemand::json_type::number: value.get_double().value(); break;
    case ondemand::json_type::boolean: value.get_bool().value(); break;
    default:
      if (Trim(value.raw_json_token()) != "null")
        throw simdjson::simdjson_error(simdjson::N_ATOM_ERROR);
  }
}

}  // namespace

std::optional<JsonValue> JsonValue::Parse(std::string_view text) {
  try {
    WrappedJson wrapped(text);
    int count = 0;
    for (ondemand::value value : wrapped.document().get_array()) {
      ReadWhole(value, 0);
      ++count;
    }
    // At its end, a document has no location. "1] [2" would end before that.
    if (count != 1 || wrapped.document().current_location().error() == simdjson::SUCCESS)
      return std::nullopt;
  } catch (const simdjson::simdjson_error&) {
    return std::nullopt;
  }
  return JsonValue(Trim(text));
}

std::string JsonValue::Text() const {
  if (!is_string()) return std::string(json_);
  if (json_.find('\\') == std::string_view::npos)
    return std::string(json_.substr(1, json_.size() - 2));
  return std::string(WrappedJson(json_).value().get_string().value());
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::Children() const {
  std::vector<std::pair<std::string, JsonValue>> children;
  if (!is_array() && !is_object()) return children;
  WrappedJson wrapped(json_);
  const auto add = [&](std::string_view key, ondemand::value value) {
    children.emplace_back(key,
                          JsonValue(wrapped.InOriginal(simdjson::to_json_string(value), json_)));
  };
  ondemand::value whole = wrapped.value();
  if (is_array()) {
    for (ondemand::value item : whole.get_array()) add("", item);
    return children;
  }
  for (ondemand::field member : whole.get_object()) {
    const std::string_view key = member.unescaped_key();
    add(key, member.value());
  }
  return children;
}

}  // namespace qe
