// Changes values in the text of a YAML file, and leaves every other byte as it is.
//
// The caller says what a value is now and what it should be, and the editor changes only the parts
// that differ. To turn [{job: api, severity: page}] into [{job: api, severity: ticket}], it
// replaces one word, so the comment stays:
//
//   - job: api        # The public one.
//     severity: page
//
// What is written in brackets or braces is replaced as a whole.
#pragma once

#include <string>
#include <vector>

#include "tools/rules/yaml/document.h"
#include "tools/rules/yaml/tree.h"

namespace qe::alerting {

class YamlEditor {
 public:
  explicit YamlEditor(YamlFile file) : file_(std::move(file)), text_(*file_.text) {}

  // Makes `wanted` the value of its key in `map`. `current` is what that value now stands for, or
  // null. The order of a list does not matter, but `current` has the items in the file's order.
  void Change(const YamlNode& map, const YamlTree* current, const YamlTree& wanted);

  // An alias follows its anchor, so aliases are replaced only when nothing else has to change. The
  // caller therefore reads the result again, and edits it until it is right.
  YamlFile Edited() const;

 private:
  struct Replacement {
    size_t begin;
    size_t end;
    std::string text;
    bool replaces_alias = false;
  };

  bool CanChangeParts(const YamlNode& node, const YamlTree& current, const YamlTree& wanted) const;
  void ChangeMap(const YamlNode& map, const YamlTree& current, const YamlTree& wanted);
  void ChangeList(const YamlNode& list, const YamlTree& current, const YamlTree& wanted);
  void ReplaceValue(const YamlNode& map, const YamlEntry& entry, const YamlTree& wanted);
  void AddEntry(const YamlNode& map, const YamlTree& wanted, bool overrides_merged);
  void InsertLinesAfter(size_t at, const std::string& lines, bool replaces_alias);
  void RemoveLines(size_t begin, size_t end);

  size_t ColumnOf(size_t at) const { return at - (text_.rfind('\n', at) + 1); }
  size_t EndOfLine(size_t at) const {
    return std::min(text_.find_first_of("\r\n", at), text_.size());
  }

  YamlFile file_;
  std::string_view text_;
  std::vector<Replacement> replacements_;
};

}  // namespace qe::alerting
