#include "tools/rules/yaml/document.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>
#include <utility>

#include "yaml-cpp/eventhandler.h"
#include "yaml-cpp/exceptions.h"
#include "yaml-cpp/parser.h"

#include "engine/base/text.h"
#include "engine/io/files/file.h"
#include "engine/types/metric_text.h"
#include "engine/types/value_text.h"

namespace qe::alerting {
namespace {

using Kind = YamlNode::Kind;

Error SyntaxError(const YamlFile& file, size_t at, std::string message, std::string hint = "") {
  return {ErrorCategory::kParse, std::move(message), Locate(file.name, *file.text, at, at),
          std::move(hint)};
}

// What looks right in an editor, and is not YAML.
std::string InvisibleCauseIn(std::string_view text) {
  if (text.find('\n') == std::string_view::npos && text.find('\r') != std::string_view::npos)
    return "the file's lines end in CR alone; save it with LF or CRLF";
  if (text.find("\xC2\xA0") != std::string_view::npos)
    return "the file has no-break spaces, which YAML does not take for spaces";
  if (text.find("\n\t") != std::string_view::npos) return "YAML cannot be indented with tabs";
  return "";
}

// Given that `value` is written in `text` from `at` on, returns where it ends. Only blanks differ
// between the two, apart from the escapes in quotes.
size_t EndOfSpelling(std::string_view text, size_t at, std::string_view value) {
  for (const char c : value) {
    if (const size_t found = IsSpace(c) ? text.npos : text.find(c, at); found != text.npos)
      at = found + 1;
  }
  return at;
}

// Where a scalar's own characters start: after its quote, or below the header of a block.
size_t StartOfSpelling(std::string_view text, size_t content) {
  if (text[content] == '"' || text[content] == '\'') return content + 1;
  if (text[content] != '|' && text[content] != '>') return content;
  return std::min(text.find('\n', content), text.size());
}

// yaml-cpp says where each node starts. This finds the ends, and builds the tree.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(YamlFile file)
      : file_(std::make_shared<const YamlFile>(std::move(file))), text_(*file_->text) {}

  YamlNode Build() {
    if (const std::optional<size_t> at = FindInvalidUtf8(text_))
      throw SyntaxError(*file_, *at, "this is not UTF-8", "save the file as UTF-8");
    root_.file = file_;
    std::istringstream stream(*file_->text);
    try {
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(*this)) {
      }
    } catch (const YAML::Exception& error) {
      throw SyntaxError(*file_, std::max(error.mark.pos, 0), "malformed YAML: " + error.msg,
                        InvisibleCauseIn(text_));
    }
    return root_;
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma, yaml-cpp would start empty documents for ever.
    if (std::exchange(document_start_, mark.pos) == mark.pos)
      throw SyntaxError(*file_, mark.pos, "malformed YAML: unexpected token");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    YamlNode node = Start(Kind::kNull, mark);
    // The mark of a value that is left out is that of the next token, perhaps lines below.
    if (anchor != YAML::NullAnchor) {
      node.content = node.end = EndOfWord(node.begin);
    } else if (ExpectsValue()) {
      const size_t key_end = open_.back().children.back().end;
      const size_t colon = std::min(text_.find_first_not_of(" \t", key_end), text_.size());
      node.begin = node.content = node.end = text_.substr(colon, 1) == ":" ? colon + 1 : key_end;
      const size_t word = std::min(text_.find_first_not_of(" \t", node.end), text_.size());
      if (text_.substr(word, 1) == "~") node.end = word + 1;
      if (EqualsIgnoringCase(text_.substr(word, 4), "null")) node.end = word + 4;
    }
    Add(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end())
      throw SyntaxError(*file_, mark.pos, "this alias stands inside its own anchor");
    YamlNode node = target->second;
    node.is_alias = true;
    node.begin = node.content = mark.pos;
    node.end = EndOfWord(node.begin);
    Add(std::move(node), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    YamlNode node = Start(Kind::kScalar, mark);
    node.scalar = value;
    // yaml-cpp gives the escapes \_ and \N as the bytes of Latin-1.
    while (const std::optional<size_t> at = FindInvalidUtf8(node.scalar)) {
      if (node.scalar[*at] != '\xA0' && node.scalar[*at] != '\x85') break;
      node.scalar.insert(*at, 1, '\xC2');
    }
    const char first = text_[node.content];
    node.end = first == '"' || first == '\''
                   ? EndOfQuoted(node.content)
                   : EndOfSpelling(text_, StartOfSpelling(text_, node.content), value);
    Add(std::move(node), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    Open(Kind::kList, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Open(Kind::kMap, mark, anchor, style);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

 private:
  struct OpenCollection {
    YamlNode node;
    YAML::anchor_t anchor;
    std::vector<YamlNode> children;  // In a map, keys and values take turns.
  };

  bool ExpectsValue() const {
    return !open_.empty() && open_.back().node.kind == Kind::kMap &&
           open_.back().children.size() % 2 == 1;
  }

  size_t EndOfWord(size_t at) const {
    return std::min(text_.find_first_of(" \t\r\n,[]{}", at), text_.size());
  }

  // Skips blanks, comments, and any of the `marks`.
  size_t NextToken(size_t at, std::string_view marks = "") const {
    while (at < text_.size()) {
      if (text_[at] == '#') {
        at = std::min(text_.find('\n', at), text_.size());
      } else if (IsSpace(text_[at]) || marks.find(text_[at]) != std::string_view::npos) {
        ++at;
      } else {
        break;
      }
    }
    return at;
  }

  size_t EndOfQuoted(size_t opening) const {
    const char quote = text_[opening];
    for (size_t at = opening + 1; at < text_.size(); ++at) {
      if (quote == '"' ? text_[at] == '\\' : text_.substr(at, 2) == "''") {
        ++at;
      } else if (text_[at] == quote) {
        return at + 1;
      }
    }
    throw SyntaxError(*file_, opening, "malformed YAML: this quote is never closed");
  }

  YamlNode Start(Kind kind, const YAML::Mark& mark) const {
    const size_t begin = std::min<size_t>(std::max(mark.pos, 0), text_.size() - 1);
    size_t content = begin;
    while (content < text_.size() && (text_[content] == '&' || text_[content] == '!'))
      content = NextToken(EndOfWord(content));
    content = std::min(content, text_.size() - 1);
    return {kind, file_, begin, content, content};
  }

  void Open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    open_.push_back({Start(kind, mark), anchor});
    open_.back().node.is_flow = style == YAML::EmitterStyle::Flow;
  }

  void Close() {
    auto [node, anchor, children] = std::move(open_.back());
    open_.pop_back();
    node.end = children.empty() ? node.content + 1 : children.back().end;
    if (node.is_flow && (text_[node.content] == '[' || text_[node.content] == '{'))
      node.end = std::min(NextToken(node.end, ",") + 1, text_.size());
    if (node.kind == Kind::kList) {
      node.items = std::make_shared<const std::vector<YamlNode>>(std::move(children));
    } else {
      node.entries = std::make_shared<const std::vector<YamlEntry>>(EntriesOf(children));
    }
    Add(std::move(node), anchor);
  }

  // A map's own keys win over merged ones, and an earlier merged map over a later one.
  std::vector<YamlEntry> EntriesOf(const std::vector<YamlNode>& children) const {
    std::vector<YamlEntry> entries;
    std::vector<YamlNode> merged;
    std::set<std::string> keys;
    for (size_t i = 0; i + 1 < children.size(); i += 2) {
      const YamlNode& key = children[i];
      const YamlNode& value = children[i + 1];
      if (key.kind == Kind::kMap && key.is_flow) {
        throw SyntaxError(*file_, key.begin, "YAML reads these braces as a map",
                          "put quotes around a text that starts with {");
      }
      if (!keys.insert(key.AsText()).second)
        throw SyntaxError(*file_, key.begin,
                          "the key " + QuoteBriefly(key.scalar) + " is repeated");
      if (key.scalar != "<<") {
        entries.push_back({key, value});
      } else {
        merged = value.kind == Kind::kList ? *value.items : std::vector{value};
      }
    }
    for (const YamlNode& map : merged) {
      for (const YamlEntry& entry : map.AsMap()) {
        if (keys.insert(entry.key.scalar).second) entries.push_back({entry.key, entry.value, true});
      }
    }
    return entries;
  }

  void Add(YamlNode node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (!open_.empty()) {
      open_.back().children.push_back(std::move(node));
    } else if (root_.is_null()) {
      root_ = std::move(node);
    } else if (!node.is_null()) {
      throw SyntaxError(*file_, node.begin, "a second YAML document starts here",
                        "Prometheus would ignore it, so give it a file of its own");
    }
  }

  std::shared_ptr<const YamlFile> file_;
  std::string_view text_;
  std::vector<OpenCollection> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  YamlNode root_;
  int document_start_ = -1;
};

void ExpectKind(const YamlNode& node, Kind kind) {
  if (node.is_null() || node.kind == kind) return;
  const auto name = [](Kind of) {
    return of == Kind::kScalar ? "a single value" : of == Kind::kList ? "a list" : "a map";
  };
  throw node.ErrorOf(fmt::format("expected {}, found {}", name(kind), name(node.kind)),
                     kind == Kind::kScalar && node.is_flow
                         ? "put quotes around a text that starts with { or ["
                         : InvisibleCauseIn(*node.file->text));
}

}  // namespace

YamlFile YamlFile::Read(const std::string& path) {
  InputFile input(path);
  const std::string_view bytes = input.ReadAll();
  const std::string_view text = WithoutByteOrderMark(bytes);
  return {input.name(), std::make_shared<const std::string>(text), text.size() < bytes.size()};
}

const std::string& YamlNode::AsText() const {
  ExpectKind(*this, Kind::kScalar);
  return scalar;
}

bool YamlNode::AsBool() const {
  const std::string word = Lowercase(AsText());
  if (word == "true" || word == "yes" || word == "on" || word == "y") return true;
  if (is_null() || word == "false" || word == "no" || word == "off" || word == "n") return false;
  throw ErrorOf("expected true or false, found " + QuoteBriefly(scalar));
}

double YamlNode::AsNumber() const {
  if (is_null()) return 0;
  std::string word = Lowercase(AsText());
  std::erase(word, '_');
  if (word.ends_with(".inf") || word == ".nan") word.erase(word.size() - 4, 1);
  // YAML also has octal and hexadecimal integers.
  char* stop = nullptr;
  const int64_t integer = std::strtoll(word.c_str(), &stop, 0);
  if (word.starts_with('0') && *stop == '\0') return static_cast<double>(integer);
  if (const std::optional<double> number = ParseDouble(word)) return *number;
  throw ErrorOf("expected a number, found " + QuoteBriefly(scalar));
}

int64_t YamlNode::AsDuration() const {
  if (is_null() || AsText() == "0") return 0;
  if (const std::optional<int64_t> duration = ParseDuration(scalar)) return *duration;
  throw ErrorOf("expected a duration such as 30s or 1h30m, found " + QuoteBriefly(scalar));
}

std::span<const YamlNode> YamlNode::AsList() const {
  ExpectKind(*this, Kind::kList);
  return is_null() ? std::span<const YamlNode>() : *items;
}

std::span<const YamlEntry> YamlNode::AsMap() const {
  ExpectKind(*this, Kind::kMap);
  return is_null() ? std::span<const YamlEntry>() : *entries;
}

TextMap YamlNode::AsTextMap() const {
  TextMap map;
  for (const YamlEntry& entry : AsMap()) map[entry.key.scalar] = entry.value.AsText();
  return map;
}

void YamlNode::AllowKeys(std::initializer_list<std::string> keys) const {
  for (const YamlEntry& entry : AsMap()) {
    if (std::ranges::find(keys, entry.key.scalar) != keys.end()) continue;
    const std::string suggestion = Suggest(entry.key.scalar, keys);
    throw entry.key.ErrorOf(
        "unknown key " + QuoteBriefly(entry.key.scalar),
        suggestion.empty() ? "the keys here are " + Joined(keys, ", ") : suggestion);
  }
}

const YamlEntry* YamlNode::Find(std::string_view key) const {
  for (const YamlEntry& entry : AsMap()) {
    if (entry.key.scalar == key) return &entry;
  }
  return nullptr;
}

YamlNode YamlNode::operator[](std::string_view key) const {
  const YamlEntry* entry = Find(key);
  return entry != nullptr ? entry->value : YamlNode{Kind::kNull, file, begin, content, content};
}

Note YamlNode::NoteOf(std::string message) const {
  return {file->name, Locate(file->name, *file->text, begin, begin).line, std::move(message)};
}

Error YamlNode::ErrorOf(std::string message, std::string hint) const {
  return {ErrorCategory::kInput, std::move(message),
          Locate(file->name, *file->text, content, kind == Kind::kScalar ? end : content),
          std::move(hint)};
}

Error YamlNode::Placed(const Error& error) const {
  const std::string_view text = std::string_view(*file->text).substr(0, end);
  const size_t offset = error.span().value_or(Span{}).begin;
  size_t at = content;
  if (kind == Kind::kScalar && !is_alias) {
    at = EndOfSpelling(text, StartOfSpelling(text, content), scalar.substr(0, offset));
    while (at < end && IsSpace(text[at])) ++at;
  }
  // A Source adds the span's offset to its own start.
  return error.In({file->name, file->text, 1, at - std::min(at, offset), file->text->size()});
}

YamlNode ParseYaml(YamlFile file) { return TreeBuilder(std::move(file)).Build(); }

}  // namespace qe::alerting
