#include "engine/catalog/type_text.h"

#include <algorithm>
#include <charconv>
#include <set>
#include <string>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/types/time_zone.h"

namespace qe {
namespace {

class TypeTextReader {
 public:
  explicit TypeTextReader(std::string_view text) : text_(text), rest_(Trim(text)) {}

  DataType ReadAll() {
    const DataType type = ReadType(0);
    if (!rest_.empty()) FailAsNoType();
    return type;
  }

 private:
  [[noreturn]] void FailAsNoType() const {
    Fail(ErrorCategory::kBind, std::nullopt, "cannot read {} as a type", QuoteBriefly(text_));
  }

  std::string_view Take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_ = Trim(rest_.substr(size));
    return taken;
  }

  bool Accept(char symbol) { return rest_.starts_with(symbol) && !Take(1).empty(); }

  void Expect(char symbol) {
    if (!Accept(symbol)) FailAsNoType();
  }

  std::string_view TakeWord() {
    const std::string_view word = Take(std::ranges::find_if_not(rest_, IsNamePart) - rest_.begin());
    if (word.empty()) FailAsNoType();
    return word;
  }

  // A quote within is written twice.
  std::string TakeQuoted() {
    const char quote = rest_[0];
    std::string text;
    for (size_t at = 1; at < rest_.size(); ++at) {
      const bool is_quote = rest_[at] == quote;
      if (is_quote) ++at;
      if (is_quote && !rest_.substr(at).starts_with(quote)) {
        Take(at);
        return text;
      }
      text += rest_[at];
    }
    FailAsNoType();
  }

  DataType ReadType(int depth) {
    if (depth > kMaxTypeDepth)
      Fail(ErrorCategory::kLimit, std::nullopt, "a type may nest at most {} deep", kMaxTypeDepth);
    std::string name(TakeWord());
    while (!rest_.empty() && IsNameStart(rest_[0])) name.append(" ").append(TakeWord());
    DataType type = EqualsIgnoringCase(name, "STRUCT") ? ReadStruct(depth)
                    : EqualsIgnoringCase(name, "MAP")  ? ReadMap(depth)
                                                       : ReadArguments(name);
    while (Accept('[')) {
      Expect(']');
      type = DataType::List(type);
    }
    return type;
  }

  DataType ReadStruct(int depth) {
    std::vector<StructField> fields;
    std::set<std::string> names;
    Expect('(');
    do {
      std::string name = rest_.starts_with('"') ? TakeQuoted() : std::string(TakeWord());
      if (name.empty() || !names.insert(name).second) FailAsNoType();
      fields.push_back({std::move(name), ReadType(depth + 1)});
    } while (Accept(','));
    Expect(')');
    return DataType::Struct(std::move(fields));
  }

  DataType ReadMap(int depth) {
    Expect('(');
    const DataType key = ReadType(depth + 1);
    Expect(',');
    const DataType value = ReadType(depth + 1);
    Expect(')');
    return DataType::Map(key, value);
  }

  DataType ReadArguments(std::string name) {
    if (EqualsIgnoringCase(name, "TIMESTAMP WITH TIME ZONE")) name = "TIMESTAMPTZ";
    if (!Accept('(')) return TypeNamed(name, {}, {});
    if (rest_.starts_with('\'')) {
      const DataType type = TypeNamed(name, {}, {});
      const std::string zone = TakeQuoted();
      Expect(')');
      if (!IsZoned(type)) FailAsNoType();
      return type.InZone(&TimeZoneNamed(zone, {}));
    }
    std::vector<int> arguments;
    do {
      const std::string_view digits = TakeWord();
      const auto [end, error] =
          std::from_chars(digits.begin(), digits.end(), arguments.emplace_back());
      if (error != std::errc() || end != digits.end()) FailAsNoType();
    } while (Accept(','));
    Expect(')');
    return TypeNamed(name, arguments, {});
  }

  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

DataType ParseTypeText(std::string_view text) try {
  return TypeTextReader(text).ReadAll();
} catch (const Error& error) {
  throw Error(error.category(), error.what());  // Its span is in no statement.
}

}  // namespace qe
