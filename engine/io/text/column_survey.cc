#include "engine/io/text/column_survey.h"

#include <algorithm>
#include <utility>

namespace qe {
namespace {

// With its country's code, a telephone number has at least as many digits.
bool IsTelephoneNumber(std::string_view text) {
  constexpr size_t kDigits = 10;
  return text.size() > kDigits && text[0] == '+' && std::ranges::all_of(text.substr(1), IsDigit);
}

bool IsAddress(std::string_view text) {
  if (std::ranges::count(text, '.') != 3) return false;
  for (size_t begin = 0, end = 0; begin <= text.size(); begin = end + 1) {
    end = std::min(text.find('.', begin), text.size());
    const std::string_view part = text.substr(begin, end - begin);
    if (part.empty() || part.size() > 3 || !std::ranges::all_of(part, IsDigit) ||
        (part.size() > 1 && part[0] == '0') || (part.size() == 3 && part > "255"))
      return false;
  }
  return true;
}

// Whether each group of digits is larger than the last, and the first has more than one.
bool IsSortedList(std::string_view text) {
  std::string_view last;
  for (size_t begin = 0; begin <= text.size(); begin += last.size() + 1) {
    const std::string_view part = text.substr(begin, text.find(',', begin) - begin);
    if (part.size() < 2 || std::pair(part.size(), part) <= std::pair(last.size(), last))
      return false;
    last = part;
  }
  return true;
}

}  // namespace

bool IsGroupedCode(std::string_view text) {
  if (IsAddress(text)) return true;
  if (text.size() < 11 || text.size() % 4 != 3 || (text[3] != ' ' && text[3] != '.')) return false;
  for (size_t at = 3; at < text.size(); at += 4) {
    if (text[at] != text[3]) return false;
  }
  return true;
}

void FirstLook::AddOdd(std::string_view text, const FileOptions& options) {
  if (IsMissing(text, options)) return;
  is_odd = is_text = true;
  for (size_t i = 0; i < kSpellings && is_text; ++i)
    is_text = !Respeller(static_cast<Spelling>(i), options).Plain(text);
  // A code such as 007 is a number in every spelling, and a second look would not change that.
  if (!is_text && options.date_formats.empty() && std::ranges::all_of(text.substr(1), IsDigit) &&
      text[0] != ',' && (text[0] != '+' || IsTelephoneNumber(text)))
    is_text = true;
}

void FirstLook::Merge(const FirstLook& other) {
  guess.Merge(other.guess);
  is_padded |= other.is_padded;
  is_odd |= other.is_odd;
  is_text |= other.is_text;
}

void SecondLook::Trial::AddMarks(const NumberMarks& more) {
  marks.has_plus |= more.has_plus;
  marks.has_minus |= more.has_minus;
  marks.has_brackets |= more.has_brackets;
  marks.starts_with_one_digit |= more.starts_with_one_digit;
  marks.has_zero_led_group |= more.has_zero_led_group;
  marks.separator = std::max(marks.separator, more.separator);
  if (more.groups > 0)
    marks.groups = marks.groups == 0 ? more.groups : std::min(marks.groups, more.groups);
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

void SecondLook::Add(const TextField& field) {
  const std::string_view text = Trim(field.text);
  if (text.empty() || IsMissing(text, *options_)) return;
  std::array<std::optional<std::string_view>, kSpellings> plain;
  for (size_t i = 0; i < kSpellings; ++i) {
    Trial& trial = trials_[i];
    if (!trial.is_tried || (trial.misses > 0 && !is_declared_)) continue;
    plain[i] = trial.respeller.Plain(text);
    const bool is_guessed = plain[i] && !IsTelephoneNumber(text) && trial.guess.Add(*plain[i]);
    if (!plain[i] || (!is_declared_ && !is_guessed)) ++trial.misses;
    if (!plain[i]) continue;
    trial.AddMarks(trial.respeller.marks());
    trial.has_unbracketed |= !trial.respeller.marks().has_brackets;
  }
  const auto differ = [&](Spelling one, Spelling other) {
    const auto &a = plain[static_cast<size_t>(one)], &b = plain[static_cast<size_t>(other)];
    return a && b && *a != *b;
  };
  numbers_differ_ |= differ(Spelling::kDecimalPoint, Spelling::kDecimalComma);
  dates_differ_ |= differ(Spelling::kDayFirst, Spelling::kMonthFirst);
  has_both_marks_ |= text.find('.') != text.npos && text.find(',') != text.npos;
  has_only_codes_ &= IsGroupedCode(text);
  if (!has_only_sorted_lists_) return;
  const size_t commas = std::ranges::count(text, ',');
  has_only_sorted_lists_ = commas == 0 || IsSortedList(text);
  has_pair_ |= commas == 1;
  has_longer_list_ |= commas > 1;
}

void SecondLook::Merge(const SecondLook& other) {
  for (size_t i = 0; i < kSpellings; ++i) {
    trials_[i].misses += other.trials_[i].misses;
    trials_[i].guess.Merge(other.trials_[i].guess);
    trials_[i].AddMarks(other.trials_[i].marks);
    trials_[i].has_unbracketed |= other.trials_[i].has_unbracketed;
  }
  numbers_differ_ |= other.numbers_differ_;
  dates_differ_ |= other.dates_differ_;
  has_both_marks_ |= other.has_both_marks_;
  has_only_codes_ &= other.has_only_codes_;
  has_only_sorted_lists_ &= other.has_only_sorted_lists_;
  has_pair_ |= other.has_pair_;
  has_longer_list_ |= other.has_longer_list_;
}

bool SecondLook::Fits(Spelling spelling) const {
  if (!trial(spelling).is_tried || trial(spelling).misses > 0) return false;
  if (is_declared_) return true;
  if (IsOfNumbers(spelling) && has_only_codes_ && !options_->thousands) return false;
  // +49 and (030) are dialling codes, unless other values show that the column has amounts.
  const NumberMarks& marks = trial(spelling).marks;
  const bool has_amounts = marks.has_minus || marks.separator == ',' || HasFractions(spelling);
  if (!has_amounts && (marks.has_plus || !trial(spelling).has_unbracketed)) return false;
  return TypeIn(spelling) != kVarchar;
}

std::optional<char> SecondLook::ListSeparator(Spelling spelling) const {
  const NumberMarks& marks = trial(spelling).marks;
  if (is_declared_ || marks.separator == 0 || marks.has_zero_led_group || marks.has_minus ||
      marks.has_plus || marks.has_brackets || HasFractions(spelling))
    return std::nullopt;
  // 12.345 is no address or version, and 1 234 hardly a list.
  if ((marks.separator == '.' && marks.groups == 1) ||
      (marks.separator == ' ' && marks.starts_with_one_digit))
    return std::nullopt;
  return marks.separator;
}

bool SecondLook::HasThousands(char separator) const {
  return std::ranges::any_of(
      std::array{Spelling::kDecimalPoint, Spelling::kDecimalComma}, [&](Spelling spelling) {
        return Fits(spelling) && trial(spelling).marks.separator == separator &&
               !ListSeparator(spelling);
      });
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
