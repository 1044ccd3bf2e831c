// The functions that measure, search and cut text. Positions count characters, from 1.
#include <algorithm>
#include <numeric>

#include "engine/functions/kind_names.h"
#include "engine/functions/registry.h"
#include "engine/functions/string_support.h"

namespace qe {
namespace {

using Text = std::string_view;

template <auto kFunction, typename Result, typename... Texts>
Fault Measure(const Call&, Result& result, Texts... texts) {
  result = static_cast<Result>(kFunction(texts.view()...));
  return Fault::kNone;
}

size_t Bytes(Text text) { return text.size(); }
size_t Bits(Text text) { return 8 * text.size(); }
bool StartsWith(Text text, Text prefix) { return text.starts_with(prefix); }
bool EndsWith(Text text, Text suffix) { return text.ends_with(suffix); }
bool Contains(Text text, Text part) { return Find(text, part) != Text::npos; }

size_t Position(Text text, Text part) {
  const size_t at = Find(text, part);
  return at == Text::npos ? 0 : CountCharacters(text.substr(0, at)) + 1;
}

size_t PlaceInList(Text item, Text list) {
  for (size_t place = 1;; ++place) {
    const size_t comma = list.find(',');
    if (list.substr(0, comma) == item) return place;
    if (comma == Text::npos) return 0;
    list.remove_prefix(comma + 1);
  }
}

size_t EditDistance(Text a, Text b) {
  std::vector<size_t> costs(CountCharacters(b) + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (size_t i = 0; i < a.size(); i = NextCharacter(a, i)) {
    CheckpointIfLong(b);
    const Text from = a.substr(i, NextCharacter(a, i) - i);
    size_t diagonal = costs[0]++;
    for (size_t j = 0, column = 1; j < b.size(); j = NextCharacter(b, j), ++column) {
      const size_t replaced = diagonal + (b.substr(j).starts_with(from) ? 0 : 1);
      diagonal = costs[column];
      costs[column] = std::min({replaced, diagonal + 1, costs[column - 1] + 1});
    }
  }
  return costs.back();
}

Bounds LengthBounds(const Function&, const Signature&, std::span<const Range> lengths) {
  return {{0, lengths[0].max}};
}

Bounds PlaceBounds(const Function&, const Signature&, std::span<const Range> lengths) {
  return {{0, 8 * std::max(lengths.front().max, lengths.back().max) + 1}};
}

Text ViewOrValue(const StringRef& text) { return text.view(); }
int64_t ViewOrValue(int64_t value) { return value; }

// For a function that returns a part of its first argument.
template <auto kFunction, typename... Rest>
Fault Cut(const Call&, StringRef& result, StringRef text, Rest... rest) {
  result = StringRef(kFunction(text.view(), ViewOrValue(rest)...));
  return Fault::kNone;
}

Text From(Text text, int64_t start) {
  return text.substr(BytesOfCharacters(text, Int128{start} - 1));
}

// Positions before the first count toward the length.
Fault Substring(const Call&, StringRef& result, StringRef text, int64_t start, int64_t length) {
  if (length < 0) return Fault::kInvalidArgument;
  const Text rest = From(text.view(), start);
  result = StringRef(
      rest.substr(0, BytesOfCharacters(rest, length + std::min<Int128>(Int128{start} - 1, 0))));
  return Fault::kNone;
}

Bounds SubstringBounds(const Function&, const Signature&, std::span<const Range> ranges) {
  constexpr int kLongestCharacter = 4;
  return {{0, std::clamp<Int128>(ranges[2].max * kLongestCharacter, 0, ranges[0].max)},
          ranges[2].min < 0};
}

// A negative count is of the characters to leave out.
Text Left(Text text, int64_t count) {
  return text.substr(
      0, BytesOfCharacters(text, count < 0 ? Int128{count} + CountCharacters(text) : count));
}

Text Right(Text text, int64_t count) {
  return text.substr(
      BytesOfCharacters(text, (count < 0 ? 0 : CountCharacters(text)) - Int128{count}));
}

Text TrimStart(Text text, Text characters) {
  while (!text.empty() && Contains(characters, text.substr(0, NextCharacter(text, 0))))
    text.remove_prefix(NextCharacter(text, 0));
  return text;
}

Text TrimEnd(Text text, Text characters) {
  while (!text.empty()) {
    size_t last = text.size() - 1;
    while (IsUtf8Continuation(text[last])) --last;
    if (!Contains(characters, text.substr(last))) break;
    text = text.substr(0, last);
  }
  return text;
}

Text TrimBoth(Text text, Text characters) {
  return TrimEnd(TrimStart(text, characters), characters);
}

// All before the `count`th separator; if negative, all after the `count`th from the end.
Text UpToSeparator(Text text, Text separator, int64_t count) {
  if (separator.empty() || count == 0) return {};
  if (count > 0) {
    size_t at = Find(text, separator);
    while (--count > 0 && at != Text::npos) at = text.find(separator, at + separator.size());
    return text.substr(0, at);
  }
  size_t at = text.rfind(separator);
  while (++count < 0 && at != Text::npos) at = text.substr(0, at).rfind(separator);
  return at == Text::npos ? text : text.substr(at + separator.size());
}

Fault SplitPart(const Call&, StringRef& result, StringRef whole, StringRef by, int64_t place) {
  if (place == 0) return Fault::kInvalidArgument;
  const Text separator = by.view();
  const int step = place > 0 ? 1 : -1;
  for (Text rest = whole.view();; place -= step) {
    const Text part = separator.empty() ? rest : UpToSeparator(rest, separator, step);
    if (place == step || part.size() == rest.size()) {
      result = StringRef(place == step ? part : "");
      return Fault::kNone;
    }
    const size_t taken = part.size() + separator.size();
    rest = rest.substr(step > 0 ? taken : 0, rest.size() - taken);
  }
}

Bounds SplitBounds(const Function&, const Signature&, std::span<const Range> ranges) {
  return {{0, ranges[0].max}, ranges[2].Contains(0)};
}

template <bool (*kTest)(Text, Text)>
Function Test(std::string_view name) {
  return {name,
          {kText, kText},
          TypeKind::kBoolean,
          RoutineOf<Measure<kTest, uint8_t, StringRef, StringRef>>(),
          NeverFails};
}

template <size_t (*kCount)(Text, Text)>
Function Count(std::string_view name) {
  return {name,
          {kText, kText},
          kInt,
          RoutineOf<Measure<kCount, int64_t, StringRef, StringRef>>(),
          PlaceBounds};
}

}  // namespace

std::vector<Function> StringFunctions() {
  return {
      {"length",
       {kText},
       kInt,
       RoutineOf<Measure<CountCharacters, int64_t, StringRef>>(),
       LengthBounds},
      {"octet_length",
       {kText},
       kInt,
       RoutineOf<Measure<Bytes, int64_t, StringRef>>(),
       LengthBounds},
      {"bit_length", {kText}, kInt, RoutineOf<Measure<Bits, int64_t, StringRef>>(), PlaceBounds},
      Test<StartsWith>("starts_with"),
      Test<EndsWith>("ends_with"),
      Test<Contains>("contains"),
      Count<Position>("strpos"),
      Count<PlaceInList>("find_in_set"),
      Count<EditDistance>("levenshtein"),
      {"substr", {kText, kInt}, kText, RoutineOf<Cut<From, int64_t>>(), LengthBounds},
      {"substr", {kText, kInt, kInt}, kText, RoutineOf<Substring>(), SubstringBounds},
      {"left", {kText, kInt}, kText, RoutineOf<Cut<Left, int64_t>>(), LengthBounds},
      {"right", {kText, kInt}, kText, RoutineOf<Cut<Right, int64_t>>(), LengthBounds},
      {"ltrim", {kText, kText}, kText, RoutineOf<Cut<TrimStart, StringRef>>(), LengthBounds},
      {"rtrim", {kText, kText}, kText, RoutineOf<Cut<TrimEnd, StringRef>>(), LengthBounds},
      {"btrim", {kText, kText}, kText, RoutineOf<Cut<TrimBoth, StringRef>>(), LengthBounds},
      {"split_part", {kText, kText, kInt}, kText, RoutineOf<SplitPart>(), SplitBounds},
      {"substr_index",
       {kText, kText, kInt},
       kText,
       RoutineOf<Cut<UpToSeparator, StringRef, int64_t>>(),
       LengthBounds},
  };
}

}  // namespace qe
