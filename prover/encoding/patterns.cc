// LIKE and starts_with. The texts that start with 'ab' are those from 'ab' up to 'ac', so a prefix
// takes only the order of text, which the solver knows.
#include "prover/encoding/functions.h"

namespace qe::prover {
namespace {

Term TextTerm(Problem& problem, const std::string& text) {
  return problem.codec().Encode(Value::String(text), kVarchar).value;
}

Term HasPrefix(Problem& problem, const Term& text, const std::string& prefix) {
  if (prefix.empty()) return problem.Boolean(true);
  std::string next = prefix;
  ++next.back();  // No byte of UTF-8 is the largest.
  return And(AtMost(TextTerm(problem, prefix), text), Less(text, TextTerm(problem, next)));
}

}  // namespace

std::optional<Computed> EncodePattern(const CallSite& site) {
  if (site.name != "like" && site.name != "starts_with") return std::nullopt;
  const Value* literal = site.call.arg(1).AsLiteral();
  if (literal == nullptr) return std::nullopt;
  const Term& text = site.arguments[0];
  const std::string& pattern = literal->string();
  if (site.name == "starts_with") return site.Gives(HasPrefix(site.problem, text, pattern));

  std::string prefix;
  size_t end = 0;
  for (; end < pattern.size() && pattern[end] != '%' && pattern[end] != '_'; ++end) {
    if (pattern[end] == '\\' && ++end == pattern.size()) return std::nullopt;
    prefix += pattern[end];
  }
  const Term is_prefix = Equal(text, TextTerm(site.problem, prefix));
  const Term starts_so = HasPrefix(site.problem, text, prefix);
  const std::string_view rest = std::string_view(pattern).substr(end);
  if (rest.empty()) return site.Gives(is_prefix);
  if (rest.find_first_not_of('%') == std::string_view::npos) return site.Gives(starts_so);
  if (rest == "_%" || rest == "%_") return site.Gives(And(starts_so, Not(is_prefix)));
  return site.Gives(And(starts_so, site.Unknown().cell.value));
}

}  // namespace qe::prover
