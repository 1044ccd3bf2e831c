// A YAML file as a tree whose nodes know exactly which bytes they came from, so that an error can
// point at a value and an update can replace one. Aliases and merge keys are already resolved.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/note.h"

namespace qe::alerting {

struct YamlFile {
  std::string name;
  std::shared_ptr<const std::string> text;  // Without any byte order mark.
  bool has_byte_order_mark = false;

  static YamlFile Read(const std::string& path);
};

using TextMap = std::map<std::string, std::string>;

struct YamlEntry;

// The methods that read a node throw an `input` Error at it if it is of another kind. Null reads as
// an empty text, list or map.
struct YamlNode {
  enum class Kind : uint8_t { kNull, kScalar, kList, kMap };

  Kind kind = Kind::kNull;
  std::shared_ptr<const YamlFile> file;
  size_t begin = 0;    // Where it starts, with any anchor or tag.
  size_t content = 0;  // Where it starts without them.
  size_t end = 0;
  bool is_flow = false;   // Written in brackets or braces.
  bool is_alias = false;  // The offsets are then those of the alias itself.
  std::string scalar;
  std::shared_ptr<const std::vector<YamlNode>> items;
  std::shared_ptr<const std::vector<YamlEntry>> entries;

  bool is_null() const { return kind == Kind::kNull; }
  const std::string& AsText() const;
  bool AsBool() const;
  double AsNumber() const;
  // In milliseconds.
  int64_t AsDuration() const;
  std::span<const YamlNode> AsList() const;
  std::span<const YamlEntry> AsMap() const;
  TextMap AsTextMap() const;

  // Refuses a map with any other key.
  void AllowKeys(std::initializer_list<std::string> keys) const;
  const YamlEntry* Find(std::string_view key) const;
  // For a key that is missing, this is a null at the map's place.
  YamlNode operator[](std::string_view key) const;

  Note NoteOf(std::string message) const;
  Error ErrorOf(std::string message, std::string hint = "") const;
  // Moves an error whose span lies in this scalar's text to that place in the file.
  Error Placed(const Error& error) const;
};

struct YamlEntry {
  YamlNode key;
  YamlNode value;
  bool is_merged = false;  // It came in through `<<`, and is written elsewhere.
};

// Throws a `parse` error for malformed YAML, a repeated key, or more than one document.
YamlNode ParseYaml(YamlFile file);

}  // namespace qe::alerting
