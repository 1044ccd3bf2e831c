// The functions of label sets, each of which is a VARCHAR that holds Labels::bytes().
#include <utf8proc.h>

#include <algorithm>
#include <charconv>

#include "re2/re2.h"

#include "engine/functions/promql/matcher.h"
#include "engine/functions/registry.h"
#include "engine/functions/string_support.h"

namespace qe {
namespace {

using Text = std::string_view;

Labels LabelsOf(const StringRef& bytes) { return Labels::FromBytes(bytes.view()); }

template <Naming kNaming>
Fault Rename(const Call& call, StringRef& result, StringRef labels) {
  return StoreText(call, result, LabelsOf(labels).Named(kNaming).bytes());
}

Fault DropMarkedName(const Call& call, StringRef& result, StringRef bytes) {
  const Labels labels = LabelsOf(bytes);
  return StoreText(call, result,
                   labels.Named(labels.is_marked() ? Naming::kDrop : Naming::kKeep).bytes());
}

Fault GetLabel(const Call& call, StringRef& result, StringRef labels, StringRef name) {
  return StoreText(call, result, LabelsOf(labels).Get(name.view()));
}

Fault SetLabel(const Call& call, StringRef& result, StringRef labels, StringRef name,
               StringRef value) {
  if (value.size() > kMaxRepeatedBytes) return Fault::kOverflow;
  return StoreText(call, result, LabelsOf(labels).With(name.view(), value.view()).bytes());
}

Fault Concatenate(const Call& call, StringRef& result, StringRef a, StringRef b) {
  if (a.size() + b.size() > kMaxRepeatedBytes) return Fault::kOverflow;
  return StoreText(call, result, std::string(a.view()).append(b.view()));
}

// Null if `name` is neither the number nor the name of a group.
const re2::StringPiece* FindGroup(Text name, const RE2& regex,
                                  std::span<const re2::StringPiece> groups) {
  size_t number = 0;
  if (std::ranges::all_of(name, IsDigit) && (name.size() == 1 || name[0] != '0')) {
    const auto read = std::from_chars(name.data(), name.data() + name.size(), number);
    return read.ec == std::errc() && number < groups.size() ? &groups[number] : nullptr;
  }
  const auto named = regex.NamedCapturingGroups().find(std::string(name));
  return named == regex.NamedCapturingGroups().end() ? nullptr : &groups[named->second];
}

// As in Go, a name is made of underscores, and of the letters and digits of any script.
Text LeadingGroupName(Text text) {
  size_t size = 0;
  while (size < text.size()) {
    int32_t code = 0;
    const auto bytes = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data() + size),
                                        static_cast<utf8proc_ssize_t>(text.size() - size), &code);
    if (bytes <= 0 || (code != '_' && utf8proc_category_string(code)[0] != 'L' &&
                       utf8proc_category(code) != UTF8PROC_CATEGORY_ND))
      break;
    size += bytes;
  }
  return text.substr(0, size);
}

// $1, ${1}, $name and $$. A $ that starts none of these stands for itself.
std::string Expanded(Text replacement, const RE2& regex, std::span<const re2::StringPiece> groups) {
  std::string text;
  while (!replacement.empty() && text.size() <= kMaxRepeatedBytes) {
    const bool is_braced = replacement.starts_with("${");
    const Text rest = replacement.substr(is_braced ? 2 : 1);
    const Text name = replacement[0] == '$' ? LeadingGroupName(rest) : Text();
    if (name.empty() || (is_braced && !rest.substr(name.size()).starts_with('}'))) {
      text += replacement[0];
      replacement.remove_prefix(replacement.starts_with("$$") ? 2 : 1);
      continue;
    }
    if (const auto* group = FindGroup(name, regex, groups))
      text.append(group->begin(), group->end());
    replacement = rest.substr(name.size() + (is_braced ? 1 : 0));
  }
  return text;
}

Fault ReplaceLabel(const Call& call, StringRef& result, StringRef bytes, StringRef target,
                   StringRef replacement, StringRef source, StringRef pattern) {
  // The pattern is a constant, and all series come in a row.
  thread_local std::shared_ptr<const RE2> regex;
  thread_local std::string written;
  if (regex == nullptr || written != pattern.view()) {
    regex = promql::CompileRegex(pattern.view());
    written = pattern.view();
  }
  if (regex == nullptr) return Fault::kMalformedPattern;

  const Labels labels = LabelsOf(bytes);
  const Text value = labels.Get(source.view());
  std::vector<re2::StringPiece> groups(regex->NumberOfCapturingGroups() + 1);
  if (!regex->Match(value, 0, value.size(), RE2::ANCHOR_BOTH, groups.data(),
                    static_cast<int>(groups.size()))) {
    return StoreText(call, result, bytes.view());
  }
  const std::string text = Expanded(replacement.view(), *regex, groups);
  return SetLabel(call, result, bytes, target, StringRef(text));
}

// Text whose bytes order as `text` does when runs of digits count as numbers.
Fault NaturalKey(const Call& call, StringRef& result, StringRef text) {
  std::string key;
  for (Text rest = text.view(); !rest.empty();) {
    Text digits(rest.begin(), std::ranges::find_if_not(rest, IsDigit));
    if (digits.empty()) {
      key += rest[0];
      rest.remove_prefix(1);
      continue;
    }
    rest.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    // A longer number is larger.
    key.append(digits.size(), '1').append("0").append(digits);
  }
  return StoreText(call, result, key);
}

template <auto kFunction>
Function OfTexts(std::string_view name, BoundsRule bounds) {
  Routine routine = RoutineOf<kFunction>();
  return {name, std::vector(routine.arguments.size(), TypeKind::kVarchar), TypeKind::kVarchar,
          std::move(routine), bounds};
}

}  // namespace

std::vector<Function> PromqlLabelFunctions() {
  return {
      OfTexts<Rename<Naming::kDrop>>("drop_name", NeverFails),
      OfTexts<Rename<Naming::kMark>>("mark_name", NeverFails),
      OfTexts<DropMarkedName>("drop_marked_name", NeverFails),
      OfTexts<GetLabel>("label", NeverFails),
      OfTexts<SetLabel>("set_label", MayFail),
      OfTexts<ReplaceLabel>("label_replace", MayFail),
      OfTexts<Concatenate>("||", MayFail),
      OfTexts<NaturalKey>("natural_key", NeverFails),
  };
}

bool TakesLabelSet(const Function& function) {
  return function.semantics == ExprSemantics::kPromql && function.result == TypeKind::kVarchar &&
         function.name != "||" && function.name != "natural_key";
}

bool GivesLabelSet(const Function& function) {
  return TakesLabelSet(function) && function.name != "label";
}

}  // namespace qe
