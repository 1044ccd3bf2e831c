// Data that is to be written as YAML.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/rules/yaml/document.h"

namespace qe::alerting {

struct YamlTree {
  enum class Kind : uint8_t { kText, kNumber, kList, kMap };

  Kind kind = Kind::kMap;
  std::string text;  // Of a text or a number.
  std::vector<YamlTree> children;
  std::string key;  // Its name in the map that holds it.

  static YamlTree Text(std::string text) { return {Kind::kText, std::move(text)}; }
  static YamlTree Number(double number);
  static YamlTree List(std::vector<YamlTree> items) { return {Kind::kList, "", std::move(items)}; }
  static YamlTree Map(const TextMap& map);

  void Add(std::string name, YamlTree value);
  const YamlTree* Find(std::string_view name) const;
  bool operator==(const YamlTree&) const = default;
};

// One line, in the flow style that is also JSON.
std::string FlowYaml(const YamlTree& tree);

// Lines in the block style, each after `indent` spaces and with a line feed. A tree without
// children takes one line. A text is quoted unless every reader of YAML would take it for a text.
std::string BlockYaml(const YamlTree& tree, size_t indent = 0);

}  // namespace qe::alerting
