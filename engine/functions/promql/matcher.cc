#include "engine/functions/promql/matcher.h"

#include <algorithm>
#include <utility>

#include "re2/re2.h"

#include "engine/base/error.h"
#include "engine/functions/regexp_spelling.h"
#include "engine/types/metric_text.h"

namespace qe::promql {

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
