#include "engine/io/csv/wording.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "engine/base/text.h"

namespace qe {
namespace {

constexpr auto kTotalsWords = std::to_array<std::string_view>(
    {"total",  "totals",      "subtotal",  "grand total",    "sum",    "overall", "summe",
     "gesamt", "gesamtsumme", "insgesamt", "gesamtergebnis", "totale", "totaal",  "totalt",
     "totaux", "totales",     "somme",     "suma",           "summa",  "razem",   "toplam",
     "Итого",  "итого",       "Всего",     "合計",           "合计",   "总计",    "總計",
     "합계"});

constexpr auto kSummaryWords =
    std::to_array<std::string_view>({"all", "average", "avg", "mean", "median", "min", "minimum",
                                     "max", "maximum", "count", "tax", "vat"});

constexpr auto kBalanceLabels = std::to_array<std::string_view>(
    {"closing balance", "ending balance", "final balance", "balance carried forward", "endsaldo"});

// Titles of books and names of products must not start like any of these.
constexpr auto kRemarkStarts = std::to_array<std::string_view>(
    {"source:", "sources:", "note:", "notes:", "report generated", "end of report", "end of file",
     "end of data", "end of statement", "end of export", "end of list", "copyright ", "©",
     "last updated", "confidential", "* ", "** "});
constexpr auto kRemarkVerbs = std::to_array<std::string_view>({"generated", "exported", "printed"});
constexpr auto kAfterRemarkVerbs =
    std::to_array<std::string_view>({":", " on ", " by ", " at ", " from ", " with ", " 20"});

constexpr auto kUsualColumnNames = std::to_array<std::string_view>(
    {"account",    "age",      "amount", "area",    "balance", "category", "city",  "code",
     "company",    "cost",     "count",  "country", "county",  "customer", "date",  "day",
     "department", "id",       "item",   "metric",  "month",   "name",     "price", "product",
     "qty",        "quantity", "region", "revenue", "score",   "state",    "time",  "total",
     "type",       "units",    "value",  "year"});

std::string BareLabel(std::string_view field) {
  std::string label = Lowercase(field);
  std::erase_if(label, [](char c) { return c == ':' || c == '*' || c == '.'; });
  return std::string(Trim(label));
}

bool IsAmongWords(std::span<const std::string_view> words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

TotalsLabel TotalsLabelOf(std::string_view field) {
  constexpr size_t kLongestLabel = 40;
  if (field.size() > kLongestLabel) return TotalsLabel::kNone;
  const std::string label = BareLabel(field);
  if (IsAmongWords(kTotalsWords, label)) return TotalsLabel::kBare;
  if (IsAmongWords(kBalanceLabels, label)) return TotalsLabel::kBalance;
  const std::string first = label.substr(0, label.find(' '));
  const bool has_word = first == "all" || IsAmongWords(kTotalsWords, first) ||
                        IsAmongWords(kTotalsWords, label.substr(label.rfind(' ') + 1));
  if (!has_word) return TotalsLabel::kNone;
  return field.ends_with(':') ? TotalsLabel::kBare : TotalsLabel::kPhrase;
}

bool IsSummaryLabel(std::string_view field) {
  const std::string label = BareLabel(field);
  return IsAmongWords(kTotalsWords, label) || IsAmongWords(kSummaryWords, label);
}

bool IsKnownRemark(std::string_view text) {
  const std::string lower = Lowercase(text);
  const auto has = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
  if ((lower.starts_with('(') && has(" row")) || (lower.starts_with("page ") && has(" of ")))
    return std::ranges::any_of(lower, IsDigit);
  const auto starts = [&](std::string_view start) { return lower.starts_with(start); };
  return std::ranges::any_of(kRemarkStarts, starts) ||
         std::ranges::any_of(kRemarkVerbs, [&](std::string_view verb) {
           return std::ranges::any_of(kAfterRemarkVerbs, [&](std::string_view after) {
             return starts(std::string(verb).append(after));
           });
         });
}

bool IsUsualColumnName(std::string_view field) {
  return IsAmongWords(kUsualColumnNames, Lowercase(field));
}

}  // namespace qe
