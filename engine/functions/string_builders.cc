// The functions that make new text.
#include <md5.h>
#include <utf8proc.h>

#include <algorithm>

#include "engine/functions/registry.h"
#include "engine/functions/string_support.h"

namespace qe {
namespace {

using Text = std::string_view;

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

int32_t FirstCode(Text text) {
  int32_t code = 0;
  utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), text.size(), &code);
  return std::max(code, 0);
}

void AppendCode(int32_t code, std::string& text) {
  std::array<uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
}

enum class Casing : uint8_t { kLower, kUpper, kWords };

template <Casing kCasing>
Fault Recased(const Call& call, StringRef& result, StringRef input) {
  const Text text = input.view();
  std::string recased;
  bool in_word = false;
  for (size_t at = 0; at < text.size(); at = NextCharacter(text, at)) {
    const int32_t code = FirstCode(text.substr(at));
    const bool is_upper = kCasing == Casing::kUpper || (kCasing == Casing::kWords && !in_word);
    AppendCode(is_upper ? utf8proc_toupper(code) : utf8proc_tolower(code), recased);
    if constexpr (kCasing == Casing::kWords) {
      const utf8proc_category_t category = utf8proc_category(code);
      in_word = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    }
  }
  return StoreText(call, result, recased);
}

Fault Code(const Call&, int64_t& result, StringRef text) {
  result = FirstCode(text.view());
  return Fault::kNone;
}

Bounds CodeBounds(const Function&, const Signature&, std::span<const Range>) {
  return {{0, 0x10FFFF}};
}

Fault Character(const Call& call, StringRef& result, int64_t code) {
  if (code < 0 || code > INT32_MAX || !utf8proc_codepoint_valid(static_cast<int32_t>(code)))
    return Fault::kInvalidArgument;
  std::string text;
  AppendCode(static_cast<int32_t>(code), text);
  return StoreText(call, result, text);
}

Fault Reverse(const Call& call, StringRef& result, StringRef input) {
  const Text text = input.view();
  std::string reversed(text.size(), ' ');
  for (size_t at = 0, next = 0; at < text.size(); at = next) {
    next = NextCharacter(text, at);
    text.copy(&reversed[text.size() - next], next - at, at);
  }
  return StoreText(call, result, reversed);
}

Fault Repeat(const Call& call, StringRef& result, StringRef text, int64_t count) {
  if (Int128{count} * text.size() > kMaxRepeatedBytes) return Fault::kOverflow;
  std::string repeated;
  for (; count > 0 && text.size() > 0; --count) repeated += text.view();
  return StoreText(call, result, repeated);
}

template <bool kAtStart>
Fault Pad(const Call& call, StringRef& result, StringRef input, int64_t length, StringRef fill) {
  if (length > Int128{kMaxRepeatedBytes}) return Fault::kOverflow;
  const std::string kept(input.view().substr(0, BytesOfCharacters(input.view(), length)));
  std::string padding;
  const size_t step = CountCharacters(fill.view());
  for (Int128 missing = length - Int128{CountCharacters(kept)}; missing > 0 && step > 0;
       missing -= step)
    padding += fill.view().substr(0, BytesOfCharacters(fill.view(), missing));
  return StoreText(call, result, kAtStart ? padding + kept : kept + padding);
}

Fault Replace(const Call& call, StringRef& result, StringRef input, StringRef from, StringRef to) {
  Text rest = input.view();
  std::string replaced;
  for (size_t at = 0; from.size() > 0 && (at = Find(rest, from.view())) != Text::npos;) {
    replaced.append(rest.substr(0, at)).append(to.view());
    rest.remove_prefix(at + from.size());
    CheckpointIfLong(replaced);
    if (replaced.size() > kMaxStringBytes) return Fault::kOverflow;
  }
  return StoreText(call, result, replaced.append(rest));
}

Bounds ReplaceBounds(const Function& function, const Signature& types,
                     std::span<const Range> lengths) {
  const Range range{0, lengths[0].max * std::max<Int128>(lengths[2].max, 1)};
  return RangeOf(kVarchar).Contains(range) ? Bounds{range} : MayFail(function, types, lengths);
}

Fault Translate(const Call& call, StringRef& result, StringRef input, StringRef from,
                StringRef to) {
  const Text text = input.view();
  std::string translated;
  for (size_t at = 0; at < text.size(); at = NextCharacter(text, at)) {
    Text character = text.substr(at, NextCharacter(text, at) - at);
    if (const size_t found = Find(from.view(), character); found != Text::npos) {
      const size_t place = CountCharacters(from.view().substr(0, found));
      character = to.view().substr(BytesOfCharacters(to.view(), place));
      character = character.substr(0, BytesOfCharacters(character, 1));
    }
    translated += character;
  }
  return StoreText(call, result, translated);
}

Fault Hexadecimal(const Call& call, StringRef& result, int64_t value) {
  return StoreText(call, result, fmt::format("{:x}", static_cast<uint64_t>(value)));
}

Fault Md5(const Call& call, StringRef& result, StringRef text) {
  std::array<char, MD5_DIGEST_STRING_LENGTH> digits{};
  MD5Data(reinterpret_cast<const uint8_t*>(text.view().data()), text.size(), digits.data());
  return StoreText(call, result, digits.data());
}

Bounds DigitsBounds(const Function&, const Signature&, std::span<const Range>) { return {{0, 32}}; }

}  // namespace

std::vector<Function> StringBuilderFunctions() {
  constexpr TypeKind kText = TypeKind::kVarchar;
  constexpr TypeKind kInt = TypeKind::kBigint;
  return {
      {"||", {kText, kText}, kText, RoutineOf<Concatenate>(), ConcatenationBounds},
      {"lower", {kText}, kText, RoutineOf<Recased<Casing::kLower>>(), Grows<2>},
      {"upper", {kText}, kText, RoutineOf<Recased<Casing::kUpper>>(), Grows<2>},
      {"initcap", {kText}, kText, RoutineOf<Recased<Casing::kWords>>(), Grows<2>},
      {"ascii", {kText}, kInt, RoutineOf<Code>(), CodeBounds},
      {"chr", {kInt}, kText, RoutineOf<Character>()},
      {"reverse", {kText}, kText, RoutineOf<Reverse>(), Grows<1>},
      {"repeat", {kText, kInt}, kText, RoutineOf<Repeat>()},
      {"lpad", {kText, kInt, kText}, kText, RoutineOf<Pad<true>>()},
      {"rpad", {kText, kInt, kText}, kText, RoutineOf<Pad<false>>()},
      {"replace", {kText, kText, kText}, kText, RoutineOf<Replace>(), ReplaceBounds},
      {"translate", {kText, kText, kText}, kText, RoutineOf<Translate>(), Grows<4>},
      {"to_hex", {kInt}, kText, RoutineOf<Hexadecimal>(), DigitsBounds},
      {"md5", {kText}, kText, RoutineOf<Md5>(), DigitsBounds},
  };
}

}  // namespace qe
