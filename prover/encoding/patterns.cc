// LIKE and its kin. The texts that start with 'ab' are those from 'ab' up to 'ac', so a prefix
// takes only the order of text, which the solver knows.
#include "prover/encoding/functions.h"

#include "engine/base/text.h"
#include "engine/functions/registry.h"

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

// contains and ends_with are the LIKE that says the same, so that the solver sees them as one.
Computed AsLike(const CallSite& site, const std::string& part) {
  std::string pattern = "%";
  for (const char c : part)
    pattern += c == '%' || c == '_' || c == '\\' ? std::string{'\\', c} : std::string{c};
  if (site.name == "contains") pattern += '%';
  const Value value = Value::String(pattern);
  const ScalarExpr like =
      MakeApplication(*FindFunction("like", std::array{kVarchar, kVarchar}),
                      {site.call.arg(0), MakeLiteral(value, kVarchar)}, site.call.span());
  return EncodeCall(site.problem, like,
                    {{site.problem.Boolean(false), site.arguments[0]},
                     site.problem.codec().Encode(value, kVarchar)});
}

// The first `count` characters. For each result that a model chooses, and for the right one, the
// solver learns just which texts have it.
Computed StartOfText(const CallSite& site, Int128 count) {
  Problem& problem = site.problem;
  Computed start = site.Unknown();
  const Cell text{problem.Boolean(false), site.arguments[0]};
  const auto lesson = [&problem, text, result = start.cell, count](const z3::model& model) {
    Terms facts;
    for (const Cell& cell : {text, result}) {
      const std::optional<Value> value = problem.codec().Decode(model, cell, kVarchar);
      if (!value) continue;
      std::string head = value->string();
      while (CountCharacters(head) > count) head.pop_back();
      const Term has_it = CountCharacters(head) == count
                              ? HasPrefix(problem, text.value, head)
                              : Equal(text.value, TextTerm(problem, head));
      facts.push_back(Equal(has_it, Equal(result.value, TextTerm(problem, head))));
    }
    return std::optional(All(problem.z3(), facts));
  };
  problem.Defer(start.cell.value, std::string(site.name), Problem::Lesson(lesson));
  return start;
}

std::optional<Computed> OtherTextFunction(const CallSite& site) {
  const Terms& arguments = site.arguments;
  if (arguments.empty() || site.type(0) != kVarchar) return std::nullopt;
  if (site.name == "length") {
    Computed length = site.Unknown();
    site.problem.Assume(
        Equal(Is(length.cell.value, 0), Equal(arguments[0], TextTerm(site.problem, ""))));
    return length;
  }
  const Value* last = site.call.args().back().AsLiteral();
  if (last == nullptr) return std::nullopt;
  if (site.name == "contains" || site.name == "ends_with") return AsLike(site, last->string());
  const bool takes_start = site.name == "left" || (site.name == "substr" && arguments.size() == 3 &&
                                                   AsInteger(arguments[1]) == 1);
  return takes_start && last->integer() > 0 ? std::optional(StartOfText(site, last->integer()))
                                            : std::nullopt;
}

}  // namespace

std::optional<Computed> EncodePattern(const CallSite& site) {
  if (site.name != "like" && site.name != "starts_with") return OtherTextFunction(site);
  const Value* literal = site.call.arg(1).AsLiteral();
  if (literal == nullptr) return std::nullopt;
  const Term& text = site.arguments[0];
  const std::string& pattern = literal->string();
  if (site.name == "starts_with") return site.Gives(HasPrefix(site.problem, text, pattern));

  std::string prefix;
  size_t end = 0;
  for (; end < pattern.size() && pattern[end] != '%' && pattern[end] != '_'; ++end) {
    if (pattern[end] == '\\') ++end;
    if (end == pattern.size()) return std::nullopt;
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
