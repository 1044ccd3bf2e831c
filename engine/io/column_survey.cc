#include "engine/io/column_survey.h"

#include <algorithm>

namespace qe {
namespace {

bool IsMissing(std::string_view text, const FileOptions& options) {
  return options.nulls.empty() ? IsMissingMarker(text) : IsListedNull(text, options);
}

// 555 123 456 and 192.168.100.200 would lose what makes them a telephone number and an address.
bool IsGroupedCode(std::string_view text) {
  if (text.size() < 11 || text.size() % 4 != 3 || (text[3] != ' ' && text[3] != '.')) return false;
  for (size_t at = 3; at < text.size(); at += 4) {
    if (text[at] != text[3]) return false;
  }
  return true;
}

}  // namespace

void FirstLook::AddOdd(std::string_view text, const FileOptions& options) {
  if (IsMissing(text, options)) return;
  is_odd = is_text = true;
  for (size_t i = 0; i < kSpellings && is_text; ++i)
    is_text = !Respeller(static_cast<Spelling>(i), options).Plain(text);
  // A code such as 007 is a number in every spelling, and a second look would not change that.
  if (!is_text && options.date_formats.empty() && std::ranges::all_of(text.substr(1), IsDigit) &&
      text[0] != ',')
    is_text = true;
}

void FirstLook::Merge(const FirstLook& other) {
  guess.Merge(other.guess);
  is_padded |= other.is_padded;
  is_odd |= other.is_odd;
  is_text |= other.is_text;
}

SecondLook::SecondLook(std::optional<DataType> declared, bool may_be_numbers,
                       const FileOptions& options)
    : options_(&options), is_declared_(declared.has_value()) {
  for (size_t i = 0; i < kSpellings; ++i) {
    const auto spelling = static_cast<Spelling>(i);
    const bool suits = !declared || IsNumeric(*declared) == IsOfNumbers(spelling);
    trials_.push_back({{spelling, options}, suits && (may_be_numbers || !IsOfNumbers(spelling))});
  }
}

void SecondLook::Add(const CsvField& field) {
  const std::string_view text = Trim(field.text);
  if (text.empty() || IsMissing(text, *options_)) return;
  std::array<std::optional<std::string_view>, kSpellings> plain;
  for (size_t i = 0; i < kSpellings; ++i) {
    Trial& trial = trials_[i];
    if (!trial.is_tried || (trial.misses > 0 && !is_declared_)) continue;
    plain[i] = trial.respeller.Plain(text);
    if (!plain[i] || (!is_declared_ && !trial.guess.Add(*plain[i]))) ++trial.misses;
  }
  const auto differ = [&](Spelling one, Spelling other) {
    const auto &a = plain[static_cast<size_t>(one)], &b = plain[static_cast<size_t>(other)];
    return a && b && *a != *b;
  };
  numbers_differ_ |= differ(Spelling::kDecimalPoint, Spelling::kDecimalComma);
  dates_differ_ |= differ(Spelling::kDayFirst, Spelling::kMonthFirst);
  has_both_marks_ |= text.find('.') != text.npos && text.find(',') != text.npos;
  has_only_codes_ &= IsGroupedCode(text);
}

void SecondLook::Merge(const SecondLook& other) {
  for (size_t i = 0; i < kSpellings; ++i) {
    trials_[i].misses += other.trials_[i].misses;
    trials_[i].guess.Merge(other.trials_[i].guess);
  }
  numbers_differ_ |= other.numbers_differ_;
  dates_differ_ |= other.dates_differ_;
  has_both_marks_ |= other.has_both_marks_;
  has_only_codes_ &= other.has_only_codes_;
}

bool SecondLook::Fits(Spelling spelling) const {
  if (!trial(spelling).is_tried || trial(spelling).misses > 0) return false;
  if (is_declared_) return true;
  if (IsOfNumbers(spelling) && has_only_codes_ && !options_->thousands) return false;
  return TypeIn(spelling) != kVarchar;
}

std::optional<Spelling> SecondLook::Nearest() const {
  std::optional<Spelling> nearest;
  for (size_t i = 0; is_declared_ && i < static_cast<size_t>(Spelling::kShortYear); ++i) {
    if (trials_[i].is_tried && (!nearest || trials_[i].misses < trial(*nearest).misses))
      nearest = static_cast<Spelling>(i);
  }
  return nearest;
}

}  // namespace qe
