#include "engine/io/text/spelling_choice.h"

#include "fmt/core.h"

namespace qe {

using enum Spelling;

// Where commas part the fields, one between quotes more often parts a list than a number.
bool SpellingChooser::CouldBeList(const SecondLook& column) const {
  return Has(',') && !column.has_both_marks();
}

bool SpellingChooser::HeedsOthers(const SecondLook& column, bool is_plain) const {
  const SpellingChoice alone = SpellingChooser(delimiters_, options_).Choose(column, is_plain);
  for (unsigned shown = 1; shown < 32; ++shown) {
    SpellingChooser supposed(delimiters_, options_);
    supposed.has_points_ = (shown & 1) != 0;
    supposed.has_commas_ = (shown & 2) != 0;
    supposed.has_day_first_ = (shown & 4) != 0;
    supposed.has_month_first_ = (shown & 8) != 0;
    supposed.thousands_ = (shown & 16) != 0 ? ",. " : "";
    if (supposed.Choose(column, is_plain) != alone) return true;
  }
  return false;
}

void SpellingChooser::Note(const SecondLook& column) {
  if (column.Fits(kDateFormat)) return;
  const auto only = [&](Spelling one, Spelling other) {
    return column.Fits(one) && !column.Fits(other) && !column.ListSeparator(one);
  };
  for (const char separator : {',', '.', ' '}) {
    if (column.HasThousands(separator)) thousands_ += separator;
  }
  has_points_ |= only(kDecimalPoint, kDecimalComma);
  has_commas_ |= only(kDecimalComma, kDecimalPoint) && !CouldBeList(column);
  has_day_first_ |= only(kDayFirst, kMonthFirst);
  has_month_first_ |= only(kMonthFirst, kDayFirst);
}

SpellingChoice SpellingChooser::Choose(const SecondLook& column, bool is_plain) const {
  if (column.Fits(kDateFormat)) return {kDateFormat};
  if (column.Fits(kDecimalPoint) || column.Fits(kDecimalComma)) {
    const SpellingChoice choice = ChooseForNumbers(column, is_plain);
    return choice.spelling ? UnlessList(column, *choice.spelling) : choice;
  }
  if (column.Fits(kDayFirst) && column.Fits(kMonthFirst) && column.dates_differ()) {
    if (has_day_first_ == has_month_first_) return {.doubt = Doubt::kDayOrder};
    return {has_day_first_ ? kDayFirst : kMonthFirst};
  }
  if (column.Fits(kDayFirst)) return {kDayFirst};
  if (column.Fits(kMonthFirst)) return {kMonthFirst};
  if (column.Fits(kShortYear)) return {.doubt = Doubt::kYear};
  return {is_plain ? std::nullopt : column.Nearest()};
}

SpellingChoice SpellingChooser::UnlessList(const SecondLook& column, Spelling spelling) const {
  const std::optional<char> separator = column.ListSeparator(spelling);
  const bool others_agree = spelling == kDecimalPoint ? has_points_ : has_commas_;
  const bool is_settled =
      !separator || options_.decimal || options_.thousands ||
      (thousands_.find(*separator) != std::string::npos && !column.LooksLikeLists()) ||
      (others_agree && column.StartsWithOneDigit(spelling));
  return is_settled ? SpellingChoice{spelling} : SpellingChoice{.doubt = Doubt::kGroups};
}

SpellingChoice SpellingChooser::ChooseForNumbers(const SecondLook& column, bool is_plain) const {
  if (!column.Fits(kDecimalPoint)) {
    const bool is_given = options_.decimal || options_.thousands;
    if (is_given || column.has_both_marks() || (has_commas_ && !has_points_))
      return {kDecimalComma};
    return {.doubt = column.ListSeparator(kDecimalComma) ? Doubt::kGroups : Doubt::kList};
  }
  if (!column.Fits(kDecimalComma) || !column.numbers_differ()) return {kDecimalPoint};
  if (has_points_ != has_commas_) return {has_points_ ? kDecimalPoint : kDecimalComma};
  // Semicolons are what spreadsheets write where 1.234 is a whole number.
  if (is_plain && !has_commas_ && !Has(';')) return {kDecimalPoint};
  return {.doubt = Doubt::kMark};
}

void SpellingChooser::FailIfDoubtful(const TextField& field, Doubt doubt,
                                     const std::string& column) const {
  const std::string_view text = Trim(field.text);
  if (IsListedNull(text, options_)) return;
  const auto read = [&](Spelling spelling) {
    return std::string(Respeller(spelling, options_).Plain(text).value_or(""));
  };
  const auto fail = [&](std::string_view problem, std::string_view setting) {
    throw TextFault{
        field.begin, field.begin + field.text.size() + (field.quoted ? 2 : 0),
        fmt::format("{} in column '{}' {}", QuoteBriefly(text), column, problem),
        fmt::format("set option {}, or option types to keep the column as VARCHAR", setting)};
  };
  const auto compare = [&](Spelling one, Spelling other, std::string_view setting) {
    if (read(one) == read(other)) return;
    fail(fmt::format("could be {} or {}", read(one), read(other)), setting);
  };
  switch (doubt) {
    case Doubt::kNone: return;
    case Doubt::kMark: return compare(kDecimalPoint, kDecimalComma, "decimal to '.' or ','");
    case Doubt::kGivenMark:
      if (text.find('.') != std::string_view::npos && !read(kDecimalComma).empty())
        fail(fmt::format("could be {} or, as other values have a decimal point, {}",
                         read(kDecimalComma), text),
             "decimal to '.'");
      return;
    case Doubt::kList:
      if (read(kDecimalPoint).empty() && !read(kDecimalComma).empty())
        fail(fmt::format("could be {} or text", read(kDecimalComma)), "decimal to ','");
      return;
    case Doubt::kGroups:
      if (const size_t mark = text.find_first_of(",. "); mark != std::string_view::npos) {
        const std::string number = read(text[mark] == '.' ? kDecimalComma : kDecimalPoint);
        if (!number.empty())
          fail(fmt::format("could be {} or text", number),
               fmt::format("thousands to '{}'", text[mark]));
      }
      return;
    case Doubt::kDayOrder: {
      const size_t mark = text.find_first_of("/.-");
      if (mark == std::string_view::npos) return;
      return compare(kDayFirst, kMonthFirst,
                     fmt::format("date_format to '%d{0}%m{0}%Y' or '%m{0}%d{0}%Y'", text[mark]));
    }
    case Doubt::kYear:
      if (read(kDayFirst).empty() && !read(kShortYear).empty())
        fail("could be a date with a two-digit year",
             "date_format, as to '%d/%m/%y' or '%d-%b-%y'");
  }
}

}  // namespace qe
