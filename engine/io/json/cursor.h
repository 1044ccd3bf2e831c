// Reads JSON text a token at a time, and builds nothing.
//
//   for (bool more = json.Enter('}'); more; more = json.Next('}')) {
//     if (json.Key(scratch) == "id") id = json.Word();
//     else json.Skip();
//   }
//
// A table's file is checked once, when it is opened. Later passes want a few values of each object,
// and Skip gets past the rest by counting brackets, many bytes at a time. A general parser would
// index every token again on each pass.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/io/json/byte_masks.h"

namespace qe {

// A key as it is usually written: in quotes, without escapes, and with the colon straight after.
// Objects mostly have their keys in one order, so a reader can expect the next, and test for that
// in one comparison.
class ExpectedKey {
 public:
  explicit ExpectedKey(std::string_view name);

  // The size of the key if padded `text` starts with it, and otherwise 0.
  size_t SizeAt(std::string_view text) const {
    const bool is_there = size_ <= text.size() &&
                          (~ByteMasks(text.begin()).SameAs(ByteMasks(head_.data())) & mask_) == 0 &&
                          (tail_.empty() || std::memcmp(text.begin() + head_.size(), tail_.data(),
                                                        tail_.size()) == 0);
    return is_there ? size_ : 0;
  }

 private:
  std::array<char, ByteMasks::kBytes> head_{};
  uint32_t mask_ = 0;       // Of the bytes of `head_` that are in use.
  size_t size_ = SIZE_MAX;  // It stays so for a name that needs escapes.
  std::string tail_;
};

// Its methods throw TextFault. Each passes over white space first.
class JsonCursor {
 public:
  // `text` is padded, and starts at the offset `base`.
  JsonCursor(std::string_view text, size_t base)
      : begin_(text.begin()), at_(text.begin()), end_(text.end()), base_(base) {}

  // The first character of the next token, or 0 at the end.
  char Peek() {
    while (at_ < end_ && *at_ <= ' ' && IsSpace(*at_)) ++at_;
    return at_ < end_ ? *at_ : '\0';
  }
  bool AtEnd() { return Peek() == '\0' && at_ == end_; }
  size_t offset() const { return base_ + (at_ - begin_); }
  // Goes back, or on, to an offset that was reached at the same depth.
  void MoveTo(size_t offset) { at_ = begin_ + (offset - base_); }

  // Takes the bracket that opens an object or array. Returns false if `close` follows at once.
  bool Enter(char close) {
    if (Peek() != close - kBracketGap) FailAtStructure();
    if (++depth_ > kMaxNesting) Fail(at_, 1, "values nest too deep here");
    ++at_;
    return !Leave(close);
  }
  // Takes what follows a member or an item. Returns false if that is `close`.
  bool Next(char close) {
    if (Peek() == ',') {
      ++at_;
      return true;
    }
    if (!Leave(close)) FailAtStructure();
    return false;
  }

  // The result lies in `scratch` if it had escapes, and otherwise in the text.
  std::string_view String(std::string& scratch) {
    if (Peek() != '"') FailAtStructure();
    const char* stop = EndOfPlainText(at_ + 1);
    if (stop >= end_ || *stop != '"') return Unescape(scratch);
    const std::string_view string(at_ + 1, stop);
    at_ = stop + 1;
    return string;
  }
  // A string, and the colon after it.
  std::string_view Key(std::string& scratch) {
    const std::string_view key = String(scratch);
    if (Peek() != ':') FailAtStructure();
    ++at_;
    return key;
  }
  // Takes the key and its colon if they come next, spelled as expected.
  bool AcceptKey(const ExpectedKey& key) {
    Peek();
    const size_t size = key.SizeAt({at_, end_});
    at_ += size;
    return size > 0;
  }

  struct ShortNumber {
    std::string_view text;
    size_t whole;  // These two count digits.
    size_t fraction;
  };
  // Takes a number if it has no exponent, and is shorter than sixteen characters. Most are.
  std::optional<ShortNumber> AcceptShortNumber() {
    const bool is_negative = Peek() == '-';
    const char* digits = at_ + (is_negative ? 1 : 0);
    if (digits >= end_) return std::nullopt;
    const uint32_t others = ~ByteMasks(digits).Digits();
    const size_t whole = std::countr_zero(others);
    const size_t fraction = digits[whole] == '.' ? std::countr_zero(others >> (whole + 1)) : 0;
    const char* stop = digits + whole + (fraction > 0 ? fraction + 1 : 0);
    if (whole == 0 || (whole > 1 && *digits == '0') || stop >= digits + ByteMasks::kBytes ||
        stop >= end_ || (*stop != ',' && *stop != '}' && *stop != ']'))
      return std::nullopt;
    return ShortNumber{{std::exchange(at_, stop), stop}, whole, fraction};
  }
  // Whatever stands up to the next comma, closing bracket or space. It is not checked.
  std::string_view Word() {
    Peek();
    const char* stop = at_;
    uint32_t found = 0;
    for (; found == 0 && stop < end_;
         stop += found == 0 ? ByteMasks::kBytes : std::countr_zero(found)) {
      const ByteMasks bytes(stop);
      found = bytes.Below(' ' + 1) | bytes.Equal(',') | bytes.Bracket('}');
    }
    const std::string_view word(at_, stop < end_ ? stop : end_);
    at_ = word.end();
    return word;
  }
  // Throws unless `word`, which Word has just returned, is a number, true, false or null.
  void RequireValue(std::string_view word) const;

  // Passes over a value, and checks all of it.
  void Check() {
    if (Peek() == '"') {
      const char* stop = EndOfPlainText(at_ + 1);
      at_ = stop < end_ && *stop == '"' ? stop + 1 : CheckEscapes(stop);
    } else if (!AcceptShortNumber()) {
      CheckOther();
    }
  }
  // Passes over a value that has been checked before, and returns its text.
  std::string_view Skip() {
    const char first = Peek();
    const char* begin = at_;
    if (first == '"') {
      at_ = EndOfString(at_);
    } else if (first == '{' || first == '[') {
      ++at_;
      ++depth_;
      SkipRest();
    } else {
      return Word();
    }
    return {begin, at_};
  }
  // The same for what is left of the object or array that was entered last.
  void SkipRest();

 private:
  static constexpr char kBracketGap = '}' - '{';
  static_assert(']' - '[' == kBracketGap);

  bool Leave(char close) {
    if (Peek() != close) return false;
    ++at_;
    --depth_;
    return true;
  }

  // The next quote, backslash or control character, or some place past the end.
  const char* EndOfPlainText(const char* at) const {
    for (; at < end_; at += ByteMasks::kBytes) {
      const ByteMasks bytes(at);
      if (const uint32_t found = bytes.Equal('"') | bytes.Equal('\\') | bytes.Below(' ');
          found != 0)
        return at + std::countr_zero(found);
    }
    return at;
  }

  std::string_view Unescape(std::string& scratch);
  // For the string that starts here, and is plain up to `stop`. Returns where it has ended.
  const char* CheckEscapes(const char* stop);
  void CheckOther();
  // Where the string that starts at `quote` has ended.
  const char* EndOfString(const char* quote) const {
    for (const char* at = EndOfPlainText(quote + 1); at < end_;
         at = EndOfPlainText(at + (*at == '\\' ? 2 : 1))) {
      if (*at == '"') return at + 1;
    }
    Fail(quote, 1, "this string is never closed");
  }
  [[noreturn]] void Fail(const char* at, size_t size, const char* message) const;
  [[noreturn]] void FailAtStructure() const;

  const char* begin_;
  const char* at_;
  const char* end_;
  size_t base_;
  int depth_ = 0;
};

}  // namespace qe
