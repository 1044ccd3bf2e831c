#include "engine/io/json/cursor.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "engine/io/text/plain_values.h"
#include "engine/io/text/text_field.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr size_t kSkippedAtOnce = 4 * ByteMasks::kBytes;
static_assert(kSkippedAtOnce <= kFieldPadding);

// Takes an escape such as \u00e9.
std::optional<uint32_t> TakeCodeUnit(std::string_view& text) {
  constexpr size_t kSize = 6;
  uint16_t unit = 0;
  if (text.size() < kSize || !text.starts_with("\\u") ||
      std::from_chars(text.begin() + 2, text.begin() + kSize, unit, 16).ptr != text.begin() + kSize)
    return std::nullopt;
  text.remove_prefix(kSize);
  return unit;
}

void AppendCodePoint(uint32_t code, std::string& text) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((more == 0 ? 0 : 0xFF80 >> more) | code >> 6 * more);
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
}

// Returns whether `text` starts with a valid escape. Half of a surrogate pair is none.
bool TakeEscape(std::string_view& text, std::string& out) {
  constexpr std::string_view kLetters = R"("\/bfnrt)";
  constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
  if (text.size() < 2 || text[0] != '\\') return false;
  if (const size_t index = kLetters.find(text[1]); index != std::string_view::npos) {
    out += kMeanings[index];
    text.remove_prefix(2);
    return true;
  }
  constexpr uint32_t kHigh = 0xD800;
  constexpr uint32_t kLow = 0xDC00;
  constexpr uint32_t kHalfCount = 0x400;
  std::optional<uint32_t> code = TakeCodeUnit(text);
  if (!code || *code - kLow < kHalfCount) return false;
  if (*code - kHigh < kHalfCount) {
    const std::optional<uint32_t> low = TakeCodeUnit(text);
    if (!low || *low - kLow >= kHalfCount) return false;
    code = 0x10000 + (*code - kHigh) * kHalfCount + (*low - kLow);
  }
  AppendCodePoint(*code, out);
  return true;
}

// Each bit of the result is the XOR of that bit and all below it.
uint64_t WithinQuotes(uint64_t quotes) {
  for (int shift = 1; shift < 64; shift *= 2) quotes ^= quotes << shift;
  return quotes;
}

}  // namespace

ExpectedKey::ExpectedKey(std::string_view name) {
  if (std::ranges::any_of(name, [](uint8_t c) { return c < ' ' || c == '"' || c == '\\'; })) return;
  const std::string text = '"' + std::string(name) + "\":";
  const size_t in_head = text.copy(head_.data(), head_.size());
  mask_ = (uint32_t{1} << in_head) - 1;
  size_ = text.size();
  tail_ = text.substr(in_head);
}

void JsonCursor::Fail(const char* at, size_t size, const char* message) const {
  const size_t begin = base_ + (at - begin_);
  throw TextFault{begin, begin + size, message};
}

void JsonCursor::FailAtStructure() const {
  Fail(at_, 1, "invalid JSON: a key, colon, comma or bracket is amiss here");
}

std::string_view JsonCursor::Unescape(std::string& scratch) {
  scratch.clear();
  for (const char* at = at_ + 1;;) {
    const char* stop = EndOfPlainText(at);
    if (stop >= end_) Fail(at_, 1, "this string is never closed");
    scratch.append(at, stop);
    if (*stop == '"') {
      at_ = stop + 1;
      return scratch;
    }
    std::string_view rest(stop, end_);
    if (!TakeEscape(rest, scratch))
      Fail(stop, 1, "invalid JSON: a bad escape or control character");
    at = rest.begin();
  }
}

void JsonCursor::RequireValue(std::string_view word) const {
  if (!word.empty() && ReadPlainNumber(word)) return;
  if (word != "null" && word != "true" && word != "false" && !ParseDouble(word))
    Fail(word.begin(), word.size(), "invalid JSON: expected a value");
}

const char* JsonCursor::CheckEscapes(const char* stop) {
  const auto is_common = [](char c) { return c == '"' || c == '\\' || c == '/' || c == 'n'; };
  while (stop + 1 < end_ && *stop == '\\' && is_common(stop[1])) stop = EndOfPlainText(stop + 2);
  if (stop < end_ && *stop == '"') return stop + 1;
  std::string scratch;
  Unescape(scratch);
  return at_;
}

void JsonCursor::CheckOther() {
  const char first = Peek();
  if (first == '{') {
    std::string scratch;
    for (bool more = Enter('}'); more; more = Next('}')) {
      Key(scratch);
      Check();
    }
  } else if (first == '[') {
    for (bool more = Enter(']'); more; more = Next(']')) Check();
  } else {
    RequireValue(Word());
  }
}

// Each block starts outside any string, and counts only up to its first backslash. If it ends
// within a string, EndOfString finds where the next starts.
void JsonCursor::SkipRest() {
  int open = 1;
  for (const char* at = at_; at < end_;) {
    uint64_t quotes = 0;
    uint64_t backslashes = 0;
    uint64_t opening = 0;
    uint64_t closing = 0;
    for (size_t i = 0; i < kSkippedAtOnce; i += ByteMasks::kBytes) {
      const ByteMasks bytes(at + i);
      quotes |= uint64_t{bytes.Equal('"')} << i;
      backslashes |= uint64_t{bytes.Equal('\\')} << i;
      opening |= uint64_t{bytes.Bracket('{')} << i;
      closing |= uint64_t{bytes.Bracket('}')} << i;
    }
    const uint64_t counted = ~backslashes & (backslashes - 1);
    quotes &= counted;
    const uint64_t quoted = WithinQuotes(quotes);
    for (uint64_t brackets = (opening | closing) & counted & ~quoted; brackets != 0;
         brackets &= brackets - 1) {
      const int bit = std::countr_zero(brackets);
      open += (opening >> bit & 1) != 0 ? 1 : -1;
      if (open > 0) continue;
      if (at + bit >= end_) FailAtStructure();
      at_ = at + bit + 1;
      --depth_;
      return;
    }
    at = quoted >> 63 != 0 ? EndOfString(at + std::bit_width(quotes) - 1)
                           : at + std::bit_width(counted) + (backslashes != 0 ? 1 : 0);
  }
  FailAtStructure();
}

}  // namespace qe
