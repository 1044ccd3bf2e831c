// The words, names and literals of plan text. Each read skips the spaces before it, and throws a
// `parse` error if it does not find what it expects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/source.h"
#include "engine/types/value_text.h"

namespace qe {

class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) { SkipEmptyLines(); }

  // Set once the first line has been read, for what version 1 spells differently.
  bool is_version_1 = false;

  // The spaces at the start of the current line.
  size_t indent() const { return indent_; }
  uint32_t Position();
  Span Since(uint32_t begin) const { return {begin, static_cast<uint32_t>(at_)}; }
  bool AtEnd() { return Position() == text_.size(); }

  // A token that ends in a letter matches only a whole word.
  bool Sees(std::string_view token);
  bool Accept(std::string_view token);
  void Expect(std::string_view token);
  // The index of the token that comes next.
  std::optional<size_t> AcceptOneOf(std::span<const std::string_view> tokens);
  size_t ExpectOneOf(std::span<const std::string_view> tokens);

  // Moves on to the next line that is neither blank nor a comment.
  void ExpectLineEnd();
  void SkipLine();

  // Reads elements separated by commas, up to and including `close`.
  template <typename ReadElement>
  void ReadList(std::string_view close, ReadElement read_element) {
    if (Accept(close)) return;
    do {
      read_element();
    } while (Accept(","));
    Expect(close);
  }

  std::string_view ReadWord();
  std::string ReadName();
  // Reads up to a space, a comma, a bracket or an equals sign. The result may be empty.
  std::string_view ReadUpToSeparator();
  // Reads up to and including `close`, which must come on this line.
  std::string_view ReadThrough(std::string_view close);
  std::string ReadQuoted(char quote);
  uint64_t ReadCount();
  DataType ReadType(int depth = 0);
  std::optional<TypedValue> AcceptLiteral();

  [[noreturn]] void FailExpecting(std::string_view what);

 private:
  std::string_view Rest() { return text_.substr(Position()); }
  std::string_view AcceptNumber();
  DataType ReadPlainType();
  char ReadEscape();
  void SkipEmptyLines();

  std::string_view text_;
  size_t at_ = 0;
  size_t indent_ = 0;
};

}  // namespace qe
