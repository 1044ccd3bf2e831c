#include "fuzz/against/written_order.h"

#include <algorithm>
#include <set>
#include <span>

#include "engine/base/text.h"
#include "engine/sql/parsing/lexer.h"

namespace qe::fuzz {
namespace {

// A token, or all that stands in a pair of parentheses.
struct Phrase {
  std::string text;  // Lowercase, unless it is in quotes. For parentheses it is "(".
  std::vector<Phrase> inside;

  bool IsOneOf(std::initializer_list<std::string_view> words) const {
    return std::ranges::count(words, text) > 0;
  }
  // NOLINTNEXTLINE(misc-no-recursion)
  bool operator==(const Phrase& other) const {
    return text == other.text && inside == other.inside;
  }
};

using Phrases = std::span<const Phrase>;

std::vector<Phrase> ReadPhrases(const std::vector<sql::Token>& tokens, size_t& next) {
  using enum sql::TokenKind;
  std::vector<Phrase> phrases;
  while (tokens[next].kind != kEnd) {
    const sql::Token& token = tokens[next++];
    const bool is_quoted = token.kind == kString || token.kind == kQuotedName;
    Phrase phrase{is_quoted ? Quote(token.text, token.kind == kString ? '\'' : '"')
                            : Lowercase(token.text)};
    if (phrase.text == ")") break;
    if (phrase.text == "(") phrase.inside = ReadPhrases(tokens, next);
    phrases.push_back(std::move(phrase));
  }
  return phrases;
}

Phrases PhrasesBefore(Phrases phrases, std::initializer_list<std::string_view> words) {
  return {phrases.begin(), std::ranges::find_if(phrases, [&](const Phrase& phrase) {
            return phrase.IsOneOf(words);
          })};
}

// Empty if the word is missing.
Phrases PhrasesAfter(Phrases phrases, std::string_view word) {
  return phrases.subspan(std::min(PhrasesBefore(phrases, {word}).size() + 1, phrases.size()));
}

std::vector<Phrases> SplitAtCommas(Phrases list) {
  std::vector<Phrases> items;
  for (; !list.empty(); list = PhrasesAfter(list, ",")) items.push_back(PhrasesBefore(list, {","}));
  return items;
}

// The keys of the ORDER BY at this level, without their directions.
std::vector<Phrases> WrittenKeys(Phrases phrases) {
  std::vector<Phrases> keys = SplitAtCommas(PhrasesBefore(
      PhrasesAfter(PhrasesAfter(phrases, "order"), "by"), {"limit", "offset", "fetch"}));
  for (Phrases& key : keys) key = PhrasesBefore(key, {"asc", "desc", "nulls"});
  return keys;
}

// The output that a key names: by position, or else by alias, or else by repeating its expression.
std::optional<size_t> OutputNamedBy(Phrases key, const std::vector<Phrases>& outputs) {
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (key.size() == 1 && (key[0].text == std::to_string(i + 1) ||
                            std::ranges::equal(key, PhrasesAfter(outputs[i], "as"))))
      return i;
  }
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (std::ranges::equal(key, PhrasesBefore(outputs[i], {"as"}))) return i;
  }
  return std::nullopt;
}

// Whether rows that tie in the query's ORDER BY are equal.
bool OrdersEveryOutput(Phrases query) {
  const std::vector<Phrases> keys = WrittenKeys(query);
  if (keys.size() == 1 && keys[0].size() == 1 && keys[0][0].text == "all") return true;
  Phrases list = PhrasesBefore(PhrasesAfter(query, "select"),
                               {"from", "where", "union", "intersect", "except", "order"});
  if (!list.empty() && list[0].IsOneOf({"distinct", "all"})) list = list.subspan(1);
  const std::vector<Phrases> outputs = SplitAtCommas(list);
  // Each of these gives more outputs than the list has items.
  const auto is_star = [](Phrases output) {
    return output.empty() || output[0].text == "*" ||
           (output.size() > 2 && output[1].text == "." && output[2].text == "*");
  };
  if (std::ranges::any_of(outputs, is_star) || !PhrasesAfter(query, "name").empty()) return false;
  std::set<size_t> ordered;
  for (const Phrases key : keys) {
    if (const std::optional<size_t> output = OutputNamedBy(key, outputs)) ordered.insert(*output);
  }
  return !outputs.empty() && ordered.size() == outputs.size();
}

// As in `string_agg(a, ',' ORDER BY a)`: each argument is a key or a quoted constant.
bool OrdersEveryArgument(Phrases call) {
  const std::vector<Phrases> keys = WrittenKeys(call);
  return !keys.empty() &&
         std::ranges::all_of(SplitAtCommas(PhrasesBefore(call, {"order"})), [&](Phrases argument) {
           return (argument.size() == 1 && argument[0].text.starts_with('\'')) ||
                  std::ranges::any_of(
                      keys, [&](Phrases key) { return std::ranges::equal(key, argument); });
         });
}

void NoteWrittenOrder(Phrases phrases, bool is_outermost, WrittenOrder& order) {
  for (size_t i = 0; i < phrases.size(); ++i) {
    const Phrase& phrase = phrases[i];
    const Phrase none;
    const Phrase& next = i + 1 < phrases.size() ? phrases[i + 1] : none;
    NoteWrittenOrder(phrase.inside, /*is_outermost=*/false, order);
    // The text of a prepared statement is elsewhere, and may hold anything.
    if (phrase.text == "execute") order = {true, true, true};
    order.has_sum |= phrase.text == "sum";
    if (phrase.IsOneOf({"limit", "offset", "fetch"})) {
      order.may_stop_early = true;
      // The last LIMIT may keep any rows that tie, and the comparison allows for that.
      order.decides_values |= !is_outermost && !OrdersEveryOutput(phrases);
    } else if (phrase.IsOneOf(
                   {"string_agg", "first_value", "last_value", "nth_value", "any_value"})) {
      order.decides_values |= !OrdersEveryArgument(next.inside);
    } else if (phrase.IsOneOf({"row_number", "ntile", "lag", "lead", "rows", "random", "rand"}) ||
               (phrase.text == "distinct" && next.text == "on")) {
      order.decides_values = true;
    }
  }
}

}  // namespace

WrittenOrder ReadWrittenOrder(std::string_view sql) {
  size_t next = 0;
  WrittenOrder order;
  NoteWrittenOrder(ReadPhrases(sql::Tokenize(sql), next), /*is_outermost=*/true, order);
  return order;
}

}  // namespace qe::fuzz
