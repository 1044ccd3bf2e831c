// PromQL is changed token by token. New names and label values come from the series.
#include <algorithm>

#include "engine/promql/lexer.h"
#include "fuzz/aimed/mutations.h"

namespace qe::fuzz {
namespace {

using promql::Token;
using promql::TokenKind;

// One word of each list can stand where another does.
const std::vector<std::vector<std::string_view>> kInterchangeable = {
    {"and", "unless", "or", "+", "/", ">", "== bool"},
    {"on", "ignoring"},
    {"by", "without"},
    {"=", "!=", "=~", "!~"},
    {"sum", "max", "count", "group"},
};

}  // namespace

std::string MutatePromql(Entropy& entropy, const std::string& text, const std::string& series) {
  const std::vector<Token> tokens = promql::Tokenize(text);
  const std::vector<Token> known = promql::Tokenize(series);
  if (tokens.size() < 2) return text;
  const size_t place = entropy.Below(tokens.size() - 1);
  const Token& token = tokens[place];
  // A name or string of the series that has `next` after it, as a metric has a brace.
  const auto known_before = [&](TokenKind kind, std::string_view next) {
    std::vector<std::string_view> fitting = {token.spelling};
    for (size_t i = 0; i + 1 < known.size(); ++i) {
      if (known[i].kind == kind && (next.empty() || known[i + 1].Is(next)))
        fitting.push_back(known[i].spelling);
    }
    return std::string(entropy.Pick(fitting));
  };
  const auto metric = [&] { return known_before(TokenKind::kName, "{"); };
  const auto label = [&] { return known_before(TokenKind::kName, "="); };
  const auto value = [&] { return known_before(TokenKind::kString, ""); };

  std::string replacement(token.spelling);
  const auto list = std::ranges::find_if(kInterchangeable, [&](const auto& words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return token.Is(word); });
  });
  if (list != kInterchangeable.end()) {
    replacement = entropy.Pick(*list);
  } else if (token.kind == TokenKind::kString) {
    replacement = value();
  } else if (token.kind == TokenKind::kName) {
    switch (entropy.Below(6)) {
      case 0: replacement = metric(); break;
      case 1: replacement = label(); break;
      case 2: replacement = Cat({replacement, "{", label(), "=", value(), "}"}); break;
      case 3: replacement = Cat({"sum by (", label(), ") (", replacement, ")"}); break;
      case 4: replacement = Cat({"(", replacement, " + on (", label(), ") ", metric(), ")"}); break;
      default:
        replacement =
            Cat({entropy.OneOf({"", "-"}), "{__name__=~\"", replacement, "|", metric(), "\"}"});
    }
  }
  return Cat({text.substr(0, token.span.begin), replacement, text.substr(token.span.end)});
}

}  // namespace qe::fuzz
