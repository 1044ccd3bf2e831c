#include "engine/io/text/stray_values.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/io/text/column_survey.h"
#include "engine/io/text/type_guess.h"

namespace qe {

StrayValues::StrayValues(const FileOptions& options) : options_(&options) {
  for (size_t i = 0; i < kSpellings; ++i)
    respellers_.emplace_back(static_cast<Spelling>(i), options);
}

void StrayValues::Add(const TextField& field, bool is_json, size_t file, size_t base) {
  const std::string_view text = Trim(field.text);
  if (text.empty() || IsMissing(text, *options_)) return;
  // After so many strays, to look closely at more would be a waste.
  const bool is_hopeless = counts_[kOther] > 100 && !HasMostlyValues();
  ++count_;
  const Kind kind = is_hopeless ? kOther : KindOf(text, is_json && field.quoted);
  constexpr size_t kLongestShown = 200;
  if (counts_[kind]++ == 0)
    firsts_[kind] = {file, base + field.begin, std::string(text.substr(0, kLongestShown))};
}

StrayValues::Kind StrayValues::KindOf(std::string_view text, bool is_json_string) {
  if (TypeGuess guess; guess.Add(text)) {
    if (CountsNanoseconds(guess.Type())) return kNanoseconds;
    if (guess.Type() == kDate || IsTimestamp(guess.Type())) return kPlainDate;
    if (guess.Type() == kBoolean) return kOther;
    if (!IsNumeric(guess.Type())) return IsDigit(text.back()) ? kOther : kPlainNumber;
    return is_json_string ? kStringNumber : kPlainNumber;
  }
  if (std::ranges::none_of(text, IsDigit)) return kOther;
  const std::string bare = WithoutUnitSign(text);
  for (size_t i = 0; i < kSpellings; ++i) {
    const bool of_numbers = IsOfNumbers(static_cast<Spelling>(i));
    if (of_numbers && (is_json_string || IsGroupedCode(text) ||
                       (text[0] == '+' && std::ranges::all_of(text.substr(1), IsDigit))))
      continue;
    const std::optional<std::string_view> plain = respellers_[i].Plain(of_numbers ? bare : text);
    if (!plain || !TypeGuess().Add(*plain)) continue;
    return !of_numbers ? kSpelledDate : bare == text ? kSpelledNumber : kAmount;
  }
  return kOther;
}

void StrayValues::Merge(const StrayValues& later) {
  count_ += later.count_;
  for (size_t kind = 0; kind < kKinds; ++kind) {
    counts_[kind] += later.counts_[kind];
    if (!firsts_[kind]) firsts_[kind] = later.firsts_[kind];
  }
}

size_t StrayValues::CountOf(Kind first, Kind last) const {
  return std::accumulate(counts_.begin() + first, counts_.begin() + last + 1, size_t{0});
}

const StrayValues::Stray* StrayValues::FirstOf(Kind first, Kind last, bool is_within) const {
  const Stray* found = nullptr;
  for (size_t kind = 0; kind < kKinds; ++kind) {
    const std::optional<Stray>& stray = firsts_[kind];
    if (!stray || (kind >= first && kind <= last) != is_within) continue;
    if (found == nullptr ||
        std::tie(stray->file, stray->offset) < std::tie(found->file, found->offset))
      found = &*stray;
  }
  return found;
}

std::optional<StrayValues::Cause> StrayValues::FindCause() const {
  const auto is_almost_all = [&](size_t part) {
    const size_t rest = count() - part;
    return part > rest && rest <= std::max<size_t>(count() / 10, 2);
  };
  if (is_almost_all(CountOf(kPlainDate, kNanoseconds))) {
    if (const Stray* stray = FirstOf(kPlainDate, kNanoseconds, false))
      return Cause{*stray, "is no date"};
    if (firsts_[kSpelledDate])
      return Cause{*firsts_[kSpelledDate], "and the other dates do not all have one format"};
    if (firsts_[kNanoseconds])
      return Cause{*firsts_[kNanoseconds],
                   "has nanoseconds, which only the years 1678 to 2261 can have"};
  }
  if (!is_almost_all(CountOf(kPlainNumber, kStringNumber))) return std::nullopt;
  if (const Stray* stray = FirstOf(kPlainNumber, kStringNumber, false))
    return Cause{*stray, "is not read as a number"};
  if (firsts_[kAmount]) return Cause{*firsts_[kAmount], "has a currency or percent sign"};
  if (firsts_[kStringNumber]) return Cause{*firsts_[kStringNumber], "is a string"};
  if (firsts_[kSpelledNumber])
    return Cause{*firsts_[kSpelledNumber], "and the other numbers are not all written in one way"};
  return std::nullopt;
}

}  // namespace qe
