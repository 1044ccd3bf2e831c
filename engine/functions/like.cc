// A pattern is pieces with a `%` between them. The first must match at the start, and the last at
// the end. Each of the others takes its earliest place, which leaves the most for those after it.
#include "engine/functions/like.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/buffer.h"
#include "engine/base/text.h"
#include "engine/functions/string_support.h"

namespace qe {
namespace {

constexpr size_t kNoMatch = std::string_view::npos;

// Where the literal byte at `at` is, past its backslash if it has one.
size_t PastEscape(std::string_view pattern, size_t at) {
  return pattern[at] == '\\' && at + 1 < pattern.size() ? at + 1 : at;
}

// Takes the pattern up to its next `%`, or its end, off it.
std::string_view TakePiece(std::string_view& pattern) {
  size_t end = 0;
  while (end < pattern.size() && pattern[end] != '%') end = PastEscape(pattern, end) + 1;
  const std::string_view piece = pattern.substr(0, end);
  pattern.remove_prefix(end);
  return piece;
}

// Where the piece ends, if it matches from `at` on.
size_t EndOfMatchAt(std::string_view text, size_t at, std::string_view piece) {
  for (size_t p = 0; p < piece.size(); ++p) {
    if (at == text.size()) return kNoMatch;
    if (piece[p] == '_') {
      at = NextCharacter(text, at);
    } else {
      p = PastEscape(piece, p);
      if (piece[p] != text[at++]) return kNoMatch;
    }
  }
  return at;
}

// For each character of the piece, its last byte, or nothing for `_`.
std::vector<std::optional<uint8_t>> LastBytesOf(std::string_view piece) {
  std::vector<std::optional<uint8_t>> bytes;
  for (size_t p = 0; p < piece.size();) {
    const bool is_any = piece[p] == '_';
    p = NextCharacter(piece, PastEscape(piece, p));
    bytes.push_back(is_any ? std::nullopt : std::optional<uint8_t>(piece[p - 1]));
  }
  return bytes;
}

// Follows all starts at once: bit i says that the piece's first i + 1 characters may end here. It
// knows a character by its last byte, so a find is checked.
size_t EndOfFirstByBits(std::string_view text, size_t from, std::string_view piece) {
  const std::vector<std::optional<uint8_t>> characters = LastBytesOf(piece);
  const size_t words = (characters.size() + 63) / 64;
  constexpr size_t kAny = 256;
  CountedVector<uint64_t> fits((kAny + 1) * words);
  for (size_t i = 0; i < characters.size(); ++i)
    fits[(characters[i] ? *characters[i] : kAny) * words + i / 64] |= uint64_t{1} << (i % 64);
  std::vector<uint64_t> ends(words);
  size_t start = from;
  for (size_t at = from, seen = 1; at < text.size(); ++seen) {
    CheckpointIfLong(piece);
    at = NextCharacter(text, at);
    const uint64_t* own = &fits[static_cast<uint8_t>(text[at - 1]) * words];
    for (size_t word = words; word-- > 0;)
      ends[word] = (ends[word] << 1 | (word == 0 ? 1 : ends[word - 1] >> 63)) &
                   (own[word] | fits[kAny * words + word]);
    if (seen < characters.size()) continue;
    if ((ends.back() >> ((characters.size() - 1) % 64) & 1) != 0 &&
        EndOfMatchAt(text, start, piece) != kNoMatch)
      return at;
    start = NextCharacter(text, start);
  }
  return kNoMatch;
}

// Where the piece's first match from `from` on ends.
size_t EndOfFirstMatch(std::string_view text, size_t from, std::string_view piece) {
  constexpr size_t kShortPiece = 16;
  constexpr size_t kShortText = 256;
  if (piece.find_first_of("_\\") == std::string_view::npos) {
    const size_t found = Find(text.substr(from), piece);
    return found == std::string_view::npos ? kNoMatch : from + found + piece.size();
  }
  if (piece.size() > kShortPiece && text.size() - from > kShortText)
    return EndOfFirstByBits(text, from, piece);
  CheckpointIfLong(text);
  for (size_t at = from; at < text.size(); at = NextCharacter(text, at)) {
    if (const size_t end = EndOfMatchAt(text, at, piece); end != kNoMatch) return end;
  }
  return kNoMatch;
}

bool MatchesAtEnd(std::string_view text, size_t from, std::string_view piece) {
  size_t start = text.size();
  for (size_t p = 0; p < piece.size(); p = NextCharacter(piece, PastEscape(piece, p))) {
    if (start == from) return false;
    do {
      --start;
    } while (start > from && IsUtf8Continuation(text[start]));
  }
  return EndOfMatchAt(text, start, piece) == text.size();
}

}  // namespace

bool MatchesLike(std::string_view text, std::string_view pattern) {
  size_t at = EndOfMatchAt(text, 0, TakePiece(pattern));
  while (at != kNoMatch && !pattern.empty()) {
    pattern.remove_prefix(1);
    const std::string_view piece = TakePiece(pattern);
    if (pattern.empty()) return MatchesAtEnd(text, at, piece);
    at = EndOfFirstMatch(text, at, piece);
  }
  return at == text.size();
}

}  // namespace qe
