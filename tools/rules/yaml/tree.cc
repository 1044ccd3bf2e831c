#include "tools/rules/yaml/tree.h"

#include <algorithm>
#include <cmath>

#include "re2/re2.h"
#include "utf8proc.h"

#include "engine/base/text.h"
#include "engine/types/metric_text.h"

namespace qe::alerting {
namespace {

std::string DoubleQuoted(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &code);
    if (length < 0) code = 0xFFFD;
    const std::string_view character = text.substr(0, length < 0 ? 1 : length);
    // YAML takes some of these for line breaks, and allows the others only as escapes.
    const bool is_special = code == 0x2028 || code == 0x2029 || code == 0xFEFF ||
                            (code >= 0xFFFD && code <= 0xFFFF) || Printable(character) != character;
    if (code == '\n') {
      quoted += "\\n";
    } else if (is_special || code < ' ') {
      quoted += fmt::format("\\u{:04x}", code);
    } else {
      quoted.append(code == '"' || code == '\\' ? "\\" : "").append(character);
    }
    text.remove_prefix(character.size());
  }
  return quoted + '"';
}

std::string ScalarText(const std::string& text) {
  static const re2::RE2 word("[A-Za-z_][A-Za-z0-9_./-]*");
  static const re2::RE2 keyword("(?i)y|n|yes|no|on|off|true|false|null|_.*[0-9].*");
  if (re2::RE2::FullMatch(text, word) && !re2::RE2::FullMatch(text, keyword)) return text;
  std::string quoted = DoubleQuoted(text);
  // Single quotes spare the reader the backslashes in 'up{job="api"}'.
  const size_t quotes = std::ranges::count(text, '"');
  return quotes > 0 && quoted.size() == text.size() + quotes + 2 ? Quote(text, '\'') : quoted;
}

}  // namespace

YamlTree YamlTree::Number(double number) {
  if (std::isnan(number)) return {Kind::kNumber, ".nan"};
  if (std::isinf(number)) return {Kind::kNumber, number > 0 ? ".inf" : "-.inf"};
  return {Kind::kNumber, FormatSample(number == 0 ? 0 : number)};
}

YamlTree YamlTree::Map(const TextMap& map) {
  YamlTree tree;
  for (const auto& [name, text] : map) tree.Add(name, Text(text));
  return tree;
}

void YamlTree::Add(std::string name, YamlTree value) {
  value.key = std::move(name);
  children.push_back(std::move(value));
}

const YamlTree* YamlTree::Find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &YamlTree::key);
  return found == children.end() ? nullptr : &*found;
}

std::string FlowYaml(const YamlTree& tree) {
  const auto entry = [](const YamlTree& child) {
    return DoubleQuoted(child.key) + ": " + FlowYaml(child);
  };
  switch (tree.kind) {
    case YamlTree::Kind::kText: return DoubleQuoted(tree.text);
    case YamlTree::Kind::kNumber: return tree.text;
    case YamlTree::Kind::kList: return '[' + Joined(tree.children, ", ", FlowYaml) + ']';
    case YamlTree::Kind::kMap: break;
  }
  return '{' + Joined(tree.children, ", ", entry) + '}';
}

std::string BlockYaml(const YamlTree& tree, size_t indent) {
  const std::string margin(indent, ' ');
  if (tree.children.empty())
    return margin + (tree.kind == YamlTree::Kind::kText ? ScalarText(tree.text) : FlowYaml(tree)) +
           '\n';
  std::string lines;
  for (const YamlTree& child : tree.children) {
    if (tree.kind == YamlTree::Kind::kList) {
      lines += BlockYaml(child, indent + 2).replace(indent, 1, "-");
    } else {
      lines += margin + ScalarText(child.key) +
               (child.children.empty() ? ':' + BlockYaml(child, 1)
                                       : ":\n" + BlockYaml(child, indent + 2));
    }
  }
  return lines;
}

}  // namespace qe::alerting
