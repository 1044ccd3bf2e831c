#include "engine/types/nested_text.h"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "engine/base/text.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

using FormatLeaf = absl::FunctionRef<std::string(const Value&, DataType)>;

// Where a bare item ends.
constexpr std::string_view kItemEnds = ",]}";

void AppendItem(const Item& item, DataType type, FormatLeaf format_leaf, std::string& text) {
  if (item.is_null() || !IsNested(type)) {
    text += item.is_null() ? "NULL" : format_leaf(item.ToValue(), type);
    return;
  }
  text += type.kind == TypeKind::kList ? '[' : '{';
  size_t index = 0;
  for (Item child : Items(item)) {
    if (index > 0) text += ", ";
    DataType child_type = TypeOfItem(type, index);
    if (type.kind == TypeKind::kStruct) {
      text += format_leaf(Value::String(type.fields()[index].name), kVarchar) + ": ";
    } else if (type.kind == TypeKind::kMap) {
      Items entry(child);
      AppendItem(entry.Take(), type.key(), format_leaf, text);
      text += ": ";
      child = entry.Take();
      child_type = type.value();
    }
    AppendItem(child, child_type, format_leaf, text);
    ++index;
  }
  text += type.kind == TypeKind::kList ? ']' : '}';
}

// Each Read method returns whether the text fits so far. The type bounds how deep they recurse.
class NestedTextReader {
 public:
  explicit NestedTextReader(std::string_view text) : rest_(text) {}

  bool AtEnd() const { return Trim(rest_).empty(); }

  bool ReadItems(DataType type, Packer& out) {
    if (type.kind == TypeKind::kStruct) return ReadFields(type, out);
    if (type.kind == TypeKind::kList)
      return ReadEach('[', ']', [&] { return ReadItem(type.element(), false, out); });
    std::unordered_set<std::string> keys;
    return ReadEach('{', '}', [&] {
      Packer key;
      if (!ReadItem(type.key(), true, key) || !Accept(':')) return false;
      const Item item = Items(key.packed()).Take();
      if (item.is_null() || !keys.insert(KeyOf(item, type.key())).second) return false;
      out.Open();
      out.Add(item);
      const bool fits = ReadItem(type.value(), false, out);
      out.Close();
      return fits;
    });
  }

 private:
  struct Leaf {
    std::string text;
    bool is_quoted = false;
  };

  void SkipSpaces() {
    while (!rest_.empty() && IsSpace(rest_[0])) rest_.remove_prefix(1);
  }

  bool Accept(char symbol) {
    SkipSpaces();
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool ReadEach(char open, char close, absl::FunctionRef<bool()> read) {
    if (!Accept(open)) return false;
    if (Accept(close)) return true;
    do {
      if (!read()) return false;
    } while (Accept(','));
    return Accept(close);
  }

  bool ReadFields(DataType type, Packer& out) {
    const std::span<const StructField> fields = type.fields();
    std::vector<Packer> items(fields.size());
    size_t next = 0;
    const bool fits = ReadEach('{', '}', [&] {
      const std::optional<Leaf> name = ReadLeaf(true);
      if (!name || !Accept(':')) return false;
      if (next == fields.size() || fields[next].name != name->text)
        next = std::ranges::find(fields, name->text, &StructField::name) - fields.begin();
      if (next == fields.size() || !items[next].packed().empty()) return false;
      ++next;
      return ReadItem(fields[next - 1].type, false, items[next - 1]);
    });
    for (Packer& item : items) {
      if (item.packed().empty()) item.Add(Item());
      out.AddPacked(item.packed());
    }
    return fits;
  }

  // In quotes, a backslash makes the next character stand for itself.
  std::optional<Leaf> ReadQuoted(char quote) {
    Leaf leaf{.is_quoted = true};
    for (size_t at = 0; at < rest_.size(); ++at) {
      if (rest_[at] == quote) {
        rest_.remove_prefix(at + 1);
        return leaf;
      }
      if (rest_[at] == '\\' && at + 1 < rest_.size()) {
        // JSON's \n or \u00e9 must not lose its meaning unnoticed.
        if (IsNamePart(rest_[++at])) return std::nullopt;
      }
      leaf.text += rest_[at];
    }
    return std::nullopt;
  }

  // A bare key ends at a colon and a space, so that it may be a time.
  std::optional<Leaf> ReadLeaf(bool is_key) {
    if (Accept('\'')) return ReadQuoted('\'');
    if (Accept('"')) return ReadQuoted('"');
    std::string_view bare = rest_.substr(0, rest_.find_first_of(kItemEnds));
    if (is_key) {
      const size_t spaced = bare.find(": ");
      bare = bare.substr(0, spaced != std::string_view::npos ? spaced : bare.find(':'));
    }
    rest_.remove_prefix(bare.size());
    if (Trim(bare).empty()) return std::nullopt;
    return Leaf{std::string(Trim(bare))};
  }

  bool ReadItem(DataType type, bool is_key, Packer& out) {
    SkipSpaces();
    if (rest_.starts_with('[') || rest_.starts_with('{')) {
      out.Open();
      const bool fits = IsNested(type) && ReadItems(type, out);
      out.Close();
      return fits;
    }
    const std::optional<Leaf> leaf = ReadLeaf(is_key);
    if (!leaf) return false;
    const bool is_null = !leaf->is_quoted && EqualsIgnoringCase(leaf->text, "NULL");
    if (!is_null && IsNested(type)) return false;
    const std::optional<Value> value = is_null ? Value() : ParseValue(leaf->text, type);
    if (value) out.Add(Item::Of(*value, type));
    return value.has_value();
  }

  std::string_view rest_;
};

}  // namespace

std::string FormatNested(const Item& value, DataType type, FormatLeaf format_leaf) {
  std::string text;
  AppendItem(value, type, format_leaf, text);
  return text;
}

std::string QuotedIfNeeded(const std::string& text) {
  const bool is_plain = !text.empty() && Trim(text) == text && !EqualsIgnoringCase(text, "NULL") &&
                        text.find_first_of(",[]{}") == std::string::npos &&
                        text.find(": ") == std::string::npos && text[0] != '\'' && text[0] != '"';
  if (is_plain) return text;
  std::string quoted = "'";
  for (const char c : text) {
    if (c == '\'' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '\'';
}

std::optional<std::string> ParseNested(std::string_view text, DataType type) {
  NestedTextReader reader(text);
  Packer packer;
  if (!reader.ReadItems(type, packer) || !reader.AtEnd()) return std::nullopt;
  return std::move(packer).Take();
}

}  // namespace qe
