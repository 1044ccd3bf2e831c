// LIKE, and regular expressions in RE2's syntax.
#include <algorithm>
#include <memory>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "re2/re2.h"

#include "engine/functions/generic.h"
#include "engine/functions/like.h"
#include "engine/functions/regexp_replacement.h"
#include "engine/functions/regexp_spelling.h"
#include "engine/functions/registry.h"
#include "engine/functions/string_support.h"

namespace qe {
namespace {

Fault Like(const Call&, uint8_t& result, StringRef text, StringRef pattern) {
  result = MatchesLike(text.view(), pattern.view()) ? 1 : 0;
  return Fault::kNone;
}

// The same pattern, with a backslash for its escape character.
Fault WithBackslashes(const Call& call, StringRef& result, StringRef pattern, StringRef escape) {
  const std::string_view text = pattern.view();
  std::string converted;
  for (size_t at = 0; at < text.size();) {
    const bool escapes = escape.size() > 0 && text.substr(at).starts_with(escape.view()) &&
                         at + escape.size() < text.size();
    if (escapes) at += escape.size();
    if (escapes || text[at] == '\\') converted += '\\';
    converted += text[at++];
  }
  return StoreText(call, result, converted);
}

// A pattern in the two forms that it may need. Classes such as \w are large when they cover
// Unicode, so that form is built only once a text goes beyond ASCII.
class CompiledRegexp {
 public:
  explicit CompiledRegexp(std::string pattern)
      : pattern_(std::move(pattern)), for_ascii_(WithOlderGroupNames(pattern_), RE2::Quiet) {}

  const std::string& pattern() const { return pattern_; }

  // Null if the pattern is malformed, or too large.
  const RE2* For(std::string_view text) {
    if (!for_ascii_.ok()) return nullptr;
    if (!has_escapes_ || std::ranges::none_of(text, IsUtf8Continuation)) return &for_ascii_;
    if (!for_unicode_) {
      const std::optional<std::string> spelled = WithUnicodeClasses(for_ascii_.pattern());
      if (!spelled) return nullptr;
      RE2::Options options(RE2::Quiet);
      options.set_max_mem(kUnicodeProgramBytes);
      for_unicode_.emplace(*spelled, options);
    }
    return for_unicode_->ok() ? &*for_unicode_ : nullptr;
  }

 private:
  static constexpr int64_t kUnicodeProgramBytes = 64 << 20;

  std::string pattern_;
  bool has_escapes_ = pattern_.find('\\') != std::string::npos;
  RE2 for_ascii_;
  std::optional<RE2> for_unicode_;
};

// The form to match `text` with, or null if the pattern is malformed. A pattern is nearly always a
// constant, so each thread keeps the last few.
const RE2* Compiled(std::string_view pattern, std::string_view flags, std::string_view text) {
  constexpr size_t kKept = 16;
  thread_local std::vector<std::unique_ptr<CompiledRegexp>> kept;
  if (flags.find_first_not_of("imsUg") != std::string_view::npos) return nullptr;
  std::string modes(flags);
  std::erase(modes, 'g');
  const std::string whole = (modes.empty() ? "" : "(?" + modes + ')').append(pattern);
  auto found = std::ranges::find(kept, whole, &CompiledRegexp::pattern);
  if (found == kept.end()) {
    if (kept.size() == kKept) kept.clear();
    found = kept.insert(kept.end(), std::make_unique<CompiledRegexp>(whole));
  }
  return (*found)->For(text);
}

Fault RegexpLike(const Call&, uint8_t& result, StringRef text, StringRef pattern, StringRef flags) {
  const RE2* regexp = Compiled(pattern.view(), flags.view(), text.view());
  if (regexp == nullptr) return Fault::kMalformedPattern;
  result = RE2::PartialMatch(text.view(), *regexp) ? 1 : 0;
  return Fault::kNone;
}

// Gives `visit` each match and its first `groups` groups, for as long as it returns true. An empty
// match right after another does not count.
void ForEachMatch(std::string_view text, const RE2& regexp, int groups,
                  absl::FunctionRef<bool(std::span<const re2::StringPiece>)> visit) {
  const int count = groups + 1;
  absl::InlinedVector<re2::StringPiece, 10> found(count);
  size_t last_end = std::string_view::npos;
  for (size_t at = 0; at <= text.size() &&
                      regexp.Match(text, at, text.size(), RE2::UNANCHORED, found.data(), count);) {
    CheckpointIfLong(text);
    const size_t end = found[0].data() + found[0].size() - text.data();
    if (found[0].empty() && end == last_end) {
      at = NextCharacter(text, at);
      continue;
    }
    if (!visit(found)) return;
    at = last_end = end;
  }
}

Fault RegexpReplace(const Call& call, StringRef& result, StringRef input, StringRef pattern,
                    StringRef replacement, StringRef flags) {
  const RE2* regexp = Compiled(pattern.view(), flags.view(), input.view());
  if (regexp == nullptr) return Fault::kMalformedPattern;
  const std::string_view whole = input.view();
  const RegexpReplacement rewrite(replacement.view(), *regexp);
  const bool is_global = flags.view().find('g') != std::string_view::npos;
  std::string text;
  const char* copied = whole.begin();
  ForEachMatch(whole, *regexp, rewrite.last_group(), [&](auto match) {
    text.append(copied, match[0].data());
    rewrite.AppendTo(text, match);
    copied = match[0].data() + match[0].size();
    CheckpointIfLong(text);
    return is_global && text.size() <= kMaxStringBytes;
  });
  text.append(copied, whole.end());
  if (text.size() > kMaxStringBytes) return Fault::kOverflow;
  // \C matches one byte, and so can cut a character in two.
  return FindInvalidUtf8(text) ? Fault::kMalformedPattern : StoreText(call, result, text);
}

Fault RegexpCount(const Call&, int64_t& result, StringRef input, StringRef pattern, int64_t start,
                  StringRef flags) {
  const RE2* regexp = Compiled(pattern.view(), flags.view(), input.view());
  if (regexp == nullptr) return Fault::kMalformedPattern;
  if (start < 1) return Fault::kInvalidArgument;
  result = 0;
  ForEachMatch(input.view().substr(BytesOfCharacters(input.view(), start - 1)), *regexp, 0,
               [&](auto) { return ++result > 0; });
  return Fault::kNone;
}

using Groups = std::span<const re2::StringPiece>;

// A group that took no part in the match is NULL.
Item ItemOfGroup(re2::StringPiece group) {
  return group.data() == nullptr ? Item() : Item::Bytes({group.data(), group.size()});
}

// Runs ForEachMatch for a generic function whose arguments are a text, a pattern, perhaps a group's
// number, and flags. `text` is the first of these.
Fault VisitMatches(const std::string& text, ItemSpan args, absl::FunctionRef<bool(Groups)> visit) {
  const RE2* regexp = Compiled(args[1].string(), args.back().string(), text);
  if (regexp == nullptr) return Fault::kMalformedPattern;
  const int groups = regexp->NumberOfCapturingGroups();
  if (args.size() == 4 && !Range{0, groups}.Contains(args[2].integer()))
    return Fault::kInvalidArgument;
  bool cuts_character = false;  // As \C can.
  ForEachMatch(text, *regexp, groups, [&](Groups found) {
    cuts_character = std::ranges::any_of(found, [](re2::StringPiece group) {
      return group.data() != nullptr &&
             (IsUtf8Continuation(*group.begin()) || IsUtf8Continuation(*group.end()));
    });
    return !cuts_character && visit(found);
  });
  return cuts_character ? Fault::kMalformedPattern : Fault::kNone;
}

// Empty text if nothing matches.
Fault RegexpExtract(const Call& call, Item& result, ItemSpan args) {
  result = Item::Bytes("");
  return VisitMatches(args[0].string(), args, [&](Groups found) {
    GiveBytes(call, result, ItemOfGroup(found[static_cast<size_t>(args[2].integer())]).string());
    return false;
  });
}

Fault RegexpExtractAll(const Call& call, Item& result, ItemSpan args) {
  Packer items;
  const Fault fault = VisitMatches(args[0].string(), args, [&](Groups found) {
    items.Add(ItemOfGroup(found[static_cast<size_t>(args[2].integer())]));
    return true;
  });
  return fault == Fault::kNone ? GiveNested(call, result, items) : fault;
}

// The groups of the first match, or all of it if the pattern has none.
Fault RegexpMatch(const Call& call, Item& result, ItemSpan args) {
  result = Item();
  return VisitMatches(args[0].string(), args, [&](Groups found) {
    Packer items;
    for (const re2::StringPiece group : found.subspan(found.size() > 1 ? 1 : 0))
      items.Add(ItemOfGroup(group));
    GiveNested(call, result, items);
    return false;
  });
}

// An empty match at either end of the text splits nothing off.
Fault RegexpSplit(const Call& call, Item& result, ItemSpan args) {
  const std::string text = args[0].string();
  const char* start = text.data();
  const char* end = start + text.size();
  Packer pieces;
  const Fault fault = VisitMatches(text, args, [&](Groups found) {
    if (found[0].end() == text.data() || found[0].begin() == end) return true;
    pieces.Add(Item::Bytes({start, found[0].begin()}));
    start = found[0].end();
    return true;
  });
  pieces.Add(Item::Bytes({start, end}));
  return fault == Fault::kNone ? GiveNested(call, result, pieces) : fault;
}

// The regular expression for a pattern of SIMILAR TO, in which % and _ stand for .* and a dot.
Fault SimilarPattern(const Call& call, StringRef& result, StringRef pattern) {
  const std::string_view text = pattern.view();
  std::string regexp = "(?s)^(?:";
  bool is_in_class = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\' && at + 1 < text.size()) {
      regexp += {c, text[++at]};
    } else if (!is_in_class && (c == '%' || c == '_')) {
      regexp += c == '%' ? ".*" : ".";
    } else {
      is_in_class = c == '[' || (is_in_class && c != ']');
      regexp += c;
    }
  }
  return StoreText(call, result, regexp + ")$");
}

}  // namespace

std::vector<Function> PatternFunctions() {
  constexpr TypeKind kText = TypeKind::kVarchar;
  constexpr TypeKind kInt = TypeKind::kBigint;
  const DataType texts = DataType::List(kVarchar);
  return {
      {"like", {kText, kText}, TypeKind::kBoolean, RoutineOf<Like>(), NeverFails},
      {"like_escape", {kText, kText}, kText, RoutineOf<WithBackslashes>(), Grows<2>},
      {"regexp_like", {kText, kText, kText}, TypeKind::kBoolean, RoutineOf<RegexpLike>()},
      {"regexp_replace", {kText, kText, kText, kText}, kText, RoutineOf<RegexpReplace>()},
      {"regexp_count", {kText, kText, kInt, kText}, kInt, RoutineOf<RegexpCount>()},
      {"similar_pattern", {kText}, kText, RoutineOf<SimilarPattern>()},
      Generic("regexp_extract", {kVarchar, kVarchar, kBigint, kVarchar}, kVarchar, RegexpExtract,
              MayFail),
      Generic("regexp_extract_all", {kVarchar, kVarchar, kBigint, kVarchar}, texts,
              RegexpExtractAll, MayFail),
      Generic("regexp_match", {kVarchar, kVarchar, kVarchar}, texts, RegexpMatch, MayFail,
              Nulls::kMayArise),
      Generic("regexp_split_to_array", {kVarchar, kVarchar, kVarchar}, texts, RegexpSplit, MayFail),
  };
}

}  // namespace qe
