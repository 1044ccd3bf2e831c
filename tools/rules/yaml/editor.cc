#include "tools/rules/yaml/editor.h"

#include <algorithm>

#include "absl/strings/str_replace.h"

#include "engine/base/text.h"

namespace qe::alerting {
namespace {

// How many values two maps have in common, at any depth.
size_t Likeness(const YamlTree& a, const YamlTree& b) {
  size_t likeness = a == b ? 1 : 0;
  for (const YamlTree& child : a.children) {
    if (const YamlTree* other = b.Find(child.key)) likeness += Likeness(child, *other);
  }
  return likeness;
}

// For each current item, the wanted one that it should become, or null. Takes them out of `wanted`.
std::vector<const YamlTree*> PairItems(const std::vector<YamlTree>& current,
                                       std::vector<const YamlTree*>& wanted) {
  std::vector<const YamlTree*> partners(current.size());
  for (const bool must_be_equal : {true, false}) {
    for (size_t i = 0; i < current.size() && !wanted.empty(); ++i) {
      if (partners[i] != nullptr) continue;
      const auto is_equal = [&](const YamlTree* item) { return *item == current[i]; };
      const auto likeness = [&](const YamlTree* item) { return Likeness(*item, current[i]); };
      const auto partner = must_be_equal ? std::ranges::find_if(wanted, is_equal)
                                         : std::ranges::max_element(wanted, {}, likeness);
      if (partner == wanted.end()) continue;
      partners[i] = *partner;
      wanted.erase(partner);
    }
  }
  return partners;
}

}  // namespace

void YamlEditor::Change(const YamlNode& map, const YamlTree* current, const YamlTree& wanted) {
  if (current != nullptr && *current == wanted) return;
  const YamlEntry* entry = map.Find(wanted.key);
  if (entry == nullptr || entry->is_merged) {
    AddEntry(map, wanted, entry != nullptr);
  } else if (current == nullptr || !CanChangeParts(entry->value, *current, wanted)) {
    ReplaceValue(map, *entry, wanted);
  } else if (wanted.kind == YamlTree::Kind::kList) {
    ChangeList(entry->value, *current, wanted);
  } else {
    ChangeMap(entry->value, *current, wanted);
  }
}

bool YamlEditor::CanChangeParts(const YamlNode& node, const YamlTree& current,
                                const YamlTree& wanted) const {
  if (node.is_alias || node.is_flow || node.is_null() || wanted.children.empty()) return false;
  if (node.kind == YamlNode::Kind::kList)
    return std::ranges::none_of(node.AsList(), &YamlNode::is_null);
  // A key can be removed only if it has its lines to itself.
  return std::ranges::all_of(current.children, [&](const YamlTree& child) {
    const YamlEntry* entry = node.Find(child.key);
    if (entry == nullptr) return true;
    if (entry->is_merged) return false;
    const size_t column = ColumnOf(entry->key.begin);
    return wanted.Find(child.key) != nullptr ||
           Trim(text_.substr(entry->key.begin - column, column)).empty();
  });
}

void YamlEditor::ChangeMap(const YamlNode& map, const YamlTree& current, const YamlTree& wanted) {
  // New keys come last, since they go below whatever is added to the last old one.
  for (const bool is_new : {false, true}) {
    for (const YamlTree& child : wanted.children) {
      if ((map.Find(child.key) == nullptr) == is_new) Change(map, current.Find(child.key), child);
    }
  }
  for (const YamlTree& child : current.children) {
    const YamlEntry* entry = map.Find(child.key);
    if (entry != nullptr && wanted.Find(child.key) == nullptr)
      RemoveLines(entry->key.begin, entry->value.end);
  }
}

void YamlEditor::ChangeList(const YamlNode& list, const YamlTree& current, const YamlTree& wanted) {
  std::vector<const YamlTree*> unpaired;
  unpaired.reserve(wanted.children.size());
  for (const YamlTree& item : wanted.children) unpaired.push_back(&item);
  const std::vector<const YamlTree*> partners = PairItems(current.children, unpaired);
  const size_t indent = ColumnOf(list.content);
  for (size_t i = 0; i < partners.size(); ++i) {
    const YamlNode& item = list.AsList()[i];
    if (partners[i] != nullptr && *partners[i] == current.children[i]) continue;
    if (partners[i] != nullptr && CanChangeParts(item, current.children[i], *partners[i])) {
      ChangeMap(item, current.children[i], *partners[i]);
    } else if (partners[i] == nullptr) {
      RemoveLines(text_.rfind('-', item.begin), item.end);
    } else {
      const bool stays_flow = item.is_flow && !item.is_alias && !item.AsMap().empty();
      const std::string text =
          stays_flow ? FlowYaml(*partners[i]) : BlockYaml(*partners[i], ColumnOf(item.content));
      replacements_.push_back({item.content, item.end, std::string(Trim(text)), item.is_alias});
    }
  }
  for (const YamlTree* item : unpaired)
    InsertLinesAfter(list.end, BlockYaml(YamlTree::List({*item}), indent), false);
}

void YamlEditor::ReplaceValue(const YamlNode& map, const YamlEntry& entry, const YamlTree& wanted) {
  const YamlNode& value = entry.value;
  size_t begin = text_.find(':', entry.key.end) + 1;
  // An anchor stays, for the aliases that name it.
  if (value.content > value.begin) begin = text_.find_first_of(" \t\r\n", value.begin);
  const bool stays_flow =
      map.is_flow || (value.is_flow && !value.is_alias && value.end > value.content + 2);
  if (stays_flow || wanted.children.empty()) {
    const std::string text = stays_flow ? FlowYaml(wanted) : std::string(Trim(BlockYaml(wanted)));
    replacements_.push_back({begin, value.end, ' ' + text, value.is_alias});
    return;
  }
  replacements_.push_back({begin, value.end, "", value.is_alias});
  InsertLinesAfter(value.end, BlockYaml(wanted, ColumnOf(entry.key.begin) + 2), value.is_alias);
}

void YamlEditor::AddEntry(const YamlNode& map, const YamlTree& wanted, bool overrides_merged) {
  const YamlTree entry{YamlTree::Kind::kMap, "", {wanted}};
  if (!map.is_flow)
    return InsertLinesAfter(map.end, BlockYaml(entry, ColumnOf(map.content)), overrides_merged);
  const std::string braced = FlowYaml(entry);
  replacements_.push_back({map.content + 1, map.content + 1,
                           braced.substr(1, braced.size() - 2) + ", ", overrides_merged});
}

void YamlEditor::InsertLinesAfter(size_t at, const std::string& lines, bool replaces_alias) {
  replacements_.push_back(
      {EndOfLine(at), EndOfLine(at), '\n' + lines.substr(0, lines.size() - 1), replaces_alias});
}

void YamlEditor::RemoveLines(size_t begin, size_t end) {
  size_t line_break = text_.rfind('\n', begin);
  if (line_break > 0 && text_[line_break - 1] == '\r') --line_break;
  replacements_.push_back({line_break, EndOfLine(end), ""});
}

YamlFile YamlEditor::Edited() const {
  std::vector<Replacement> chosen = replacements_;
  if (!std::ranges::all_of(chosen, &Replacement::replaces_alias))
    std::erase_if(chosen, [](const Replacement& one) { return one.replaces_alias; });
  std::ranges::stable_sort(chosen, {},
                           [](const Replacement& one) { return std::pair(one.begin, one.end); });
  const char* line_break = text_.substr(EndOfLine(0), 2) == "\r\n" ? "\r\n" : "\n";
  std::string text;
  size_t done = 0;
  for (const Replacement& one : chosen) {
    // Through an alias, two callers may have asked to change the same bytes. The first one wins.
    if (one.begin < done) continue;
    text.append(text_.substr(done, one.begin - done));
    text += absl::StrReplaceAll(one.text, {{"\n", line_break}});
    done = one.end;
  }
  text.append(text_.substr(done));
  return {file_.name, std::make_shared<const std::string>(std::move(text)),
          file_.has_byte_order_mark};
}

}  // namespace qe::alerting
