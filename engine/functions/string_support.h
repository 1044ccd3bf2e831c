// What the files of string functions share. All text is valid UTF-8.
#pragma once

#include <cstring>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/functions/routine.h"

namespace qe {

// Call this in each round of a loop whose rounds take time in proportion to the length of `text`.
inline void CheckpointIfLong(std::string_view text) {
  if (text.size() > 1024) Checkpoint();
}

// Unlike string_view::find, it takes linear time on any text.
inline size_t Find(std::string_view text, std::string_view part) {
  CheckpointIfLong(text);
  if (part.size() <= 16) return text.find(part);
  const void* found = memmem(text.data(), text.size(), part.data(), part.size());
  return found == nullptr ? text.npos : static_cast<const char*>(found) - text.data();
}

inline size_t NextCharacter(std::string_view text, size_t at) {
  do {
    ++at;
  } while (at < text.size() && IsUtf8Continuation(text[at]));
  return at;
}

// The bytes that the first `count` characters take, or all.
inline size_t BytesOfCharacters(std::string_view text, Int128 count) {
  size_t at = 0;
  for (; count > 0 && at < text.size(); --count) at = NextCharacter(text, at);
  return at;
}

inline Fault StoreText(const Call& call, StringRef& result, std::string_view text) {
  if (text.size() > kMaxStringBytes) return Fault::kOverflow;
  result = StringRef(text.size() <= StringRef::kInlineBytes ? text : call.arena.Copy(text));
  return Fault::kNone;
}

// The bounds of a function whose result has at most kFactor bytes for each byte of its first
// argument.
template <int kFactor>
Bounds Grows(const Function& function, const Signature& types, std::span<const Range> lengths) {
  const Range range{0, lengths[0].max * kFactor};
  return RangeOf(kVarchar).Contains(range) ? Bounds{range} : MayFail(function, types, lengths);
}

}  // namespace qe
