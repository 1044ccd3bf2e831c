#include "engine/functions/promql/matcher.h"

#include <algorithm>
#include <utility>

#include "re2/re2.h"

#include "engine/base/error.h"
#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

// Go names a group by (?<name>...) or (?P<name>...). RE2 knows the first only since 2023.
std::string WithOlderGroupNames(std::string_view pattern) {
  if (pattern.find("(?<") == std::string_view::npos) return std::string(pattern);
  // A quotation, an escape, a class, the start of a named group, or any other character.
  static const RE2 kPiece(
      R"re((?s)(\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]?|\(\?<|.))re");
  std::string spelled;
  re2::StringPiece rest(pattern.data(), pattern.size());
  for (std::string piece; RE2::Consume(&rest, kPiece, &piece);)
    spelled += piece == "(?<" ? "(?P<" : piece;
  return spelled.append(rest.begin(), rest.end());
}

}  // namespace

std::shared_ptr<const RE2> CompileRegex(std::string_view pattern) {
  RE2::Options options(RE2::Quiet);
  options.set_dot_nl(true);
  auto regex = std::make_shared<const RE2>(WithOlderGroupNames(pattern), options);
  return regex->ok() ? regex : nullptr;
}

Matcher::Matcher(std::string label, MatchOp op, std::string text, Span span)
    : label_(std::move(label)), op_(op), text_(std::move(text)) {
  if (op != MatchOp::kMatches && op != MatchOp::kNotMatches) return;
  regex_ = CompileRegex(text_);
  if (regex_ == nullptr)
    Fail(ErrorCategory::kParse, span, "invalid regular expression {}", QuoteString(text_));
}

bool Matcher::Accepts(std::string_view value) const {
  return (regex_ != nullptr ? RE2::FullMatch(value, *regex_) : value == text_) != is_negative();
}

bool AllAccept(std::span<const Matcher> matchers, const Labels& labels) {
  return std::ranges::all_of(matchers, [&](const Matcher& matcher) {
    return matcher.Accepts(labels.Get(matcher.label()));
  });
}

}  // namespace qe::promql
