// Functions of VARCHAR.
#include <algorithm>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "engine/functions/routine.h"

namespace qe {
namespace {

size_t NextCharacter(std::string_view text, size_t at) {
  do {
    ++at;
  } while (at < text.size() && IsUtf8Continuation(text[at]));
  return at;
}

// `%` matches any text, `_` one character, and a backslash takes the next one literally. Only
// the latest `%` is ever retried, which bounds the work by the product of the two lengths.
bool Matches(std::string_view text, std::string_view pattern) {
  size_t t = 0;
  size_t p = 0;
  size_t retry_t = 0;
  size_t retry_p = 0;  // Zero until a `%` was seen.
  while (t < text.size()) {
    if (p < pattern.size()) {
      if (pattern[p] == '%') {
        if (++p == pattern.size()) return true;
        retry_p = p;
        retry_t = t;
        continue;
      }
      if (pattern[p] == '_') {
        t = NextCharacter(text, t);
        ++p;
        continue;
      }
      const size_t literal = pattern[p] == '\\' && p + 1 < pattern.size() ? p + 1 : p;
      if (pattern[literal] == text[t]) {
        ++t;
        p = literal + 1;
        continue;
      }
    }
    if (retry_p == 0) return false;
    p = retry_p;
    t = retry_t = NextCharacter(text, retry_t);
  }
  return pattern.find_first_not_of('%', p) == std::string_view::npos;
}

Fault Like(const Call&, uint8_t& result, StringRef text, StringRef pattern) {
  result = Matches(text.view(), pattern.view()) ? 1 : 0;
  return Fault::kNone;
}

Fault Concatenate(const Call& call, StringRef& result, StringRef a, StringRef b) {
  const size_t size = size_t{a.size()} + b.size();
  if (size > kMaxStringBytes) return Fault::kOverflow;
  char* bytes = call.arena.Allocate<char>(size);
  std::ranges::copy(b.view(), std::ranges::copy(a.view(), bytes).out);
  result = StringRef({bytes, size});
  return Fault::kNone;
}

Bounds ConcatenationBounds(const Function& function, const Signature& types,
                           std::span<const Range> lengths) {
  const Range sum{lengths[0].min + lengths[1].min, lengths[0].max + lengths[1].max};
  return RangeOf(kVarchar).Contains(sum) ? Bounds{sum} : MayFail(function, types, lengths);
}

Fault Length(const Call&, int64_t& result, StringRef text) {
  result = static_cast<int64_t>(CountCharacters(text.view()));
  return Fault::kNone;
}

Bounds LengthBounds(const Function&, const Signature&, std::span<const Range> lengths) {
  return {{0, lengths[0].max}};
}

}  // namespace

std::vector<Function> StringFunctions() {
  constexpr TypeKind kText = TypeKind::kVarchar;
  return {
      {"like", {kText, kText}, TypeKind::kBoolean, RoutineOf<Like>(), NeverFails},
      {"||", {kText, kText}, kText, RoutineOf<Concatenate>(), ConcatenationBounds},
      {"length", {kText}, TypeKind::kBigint, RoutineOf<Length>(), LengthBounds},
  };
}

}  // namespace qe
