// What one column's fields show of its type, and of how its values are spelled.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/io/text/respelling.h"
#include "engine/io/text/text_field.h"
#include "engine/io/text/type_guess.h"

namespace qe {

// Whether option nulls lists trimmed `text`.
inline bool IsListedNull(std::string_view text, const FileOptions& options) {
  return !options.nulls.empty() && std::ranges::count(options.nulls, text) > 0;
}

// Whether `text` stands for NULL in a column that is not text.
inline bool IsMissing(std::string_view text, const FileOptions& options) {
  return options.nulls.empty() ? IsMissingMarker(text) : IsListedNull(text, options);
}

// Whether `text` is an IPv4 address, or digits in threes such as 555 123 456. A number would lose
// what makes it an address or a telephone number.
bool IsGroupedCode(std::string_view text);

// The first pass over a column, which tries only the plain spelling of values. A clean file needs
// no other.
struct FirstLook {
  TypeGuess guess;
  bool is_padded = false;  // Some field has spaces around it, and no quotes.
  bool is_odd = false;     // Some value is not spelled plainly.
  bool is_text = false;    // Some field is no number or date in any spelling.

  void Add(const TextField& field, bool is_json, const FileOptions& options) {
    const std::string_view text = Trim(field.text);
    is_padded |= text.size() != field.text.size() && !field.quoted;
    if (is_odd || text.empty() || IsListedNull(text, options)) return;
    if (!guess.Add(text, is_json && field.quoted)) AddOdd(text, options);
  }
  void Merge(const FirstLook& other);

 private:
  void AddOdd(std::string_view text, const FileOptions& options);
};

// The second pass over a column, which tries each spelling on every value.
class SecondLook {
 public:
  // `options` must outlive this.
  SecondLook(std::optional<DataType> declared, bool may_be_numbers, const FileOptions& options);

  void Add(const TextField& field);
  void Merge(const SecondLook& other);

  // Whether `spelling` reads every value.
  bool Fits(Spelling spelling) const;
  DataType TypeIn(Spelling spelling) const { return trial(spelling).guess.Type(); }
  // The spelling that reads the most values of a declared type, so that an error shows the odd one
  // out.
  std::optional<Spelling> Nearest() const;

  // Whether both spellings read some value, but not alike.
  bool numbers_differ() const { return numbers_differ_; }
  bool dates_differ() const { return dates_differ_; }
  // Whether some value has both a point and a comma.
  bool has_both_marks() const { return has_both_marks_; }
  // The separator, if all that the spelling takes for thousands could be lists, as "80,443" could.
  std::optional<char> ListSeparator(Spelling spelling) const;
  // Whether the values are sorted lists of different lengths, as "80,443" and "25,465,587" are.
  // Amounts are seldom all like that, so no other column can vouch for these.
  bool LooksLikeLists() const { return has_only_sorted_lists_ && has_pair_ && has_longer_list_; }
  // Whether the column has thousands with that separator, and they cannot be lists.
  bool HasThousands(char separator) const;
  // Whether some such value is like 1,234, which few lists are.
  bool StartsWithOneDigit(Spelling spelling) const {
    return trial(spelling).marks.starts_with_one_digit;
  }
  bool HasFractions(Spelling spelling) const { return trial(spelling).guess.fraction_digits() > 0; }

 private:
  struct Trial {
    Respeller respeller;
    bool is_tried;
    size_t misses = 0;
    TypeGuess guess;
    NumberMarks marks;  // What any value had, and the fewest groups that any had.
    bool has_unbracketed = false;

    void AddMarks(const NumberMarks& more);
  };

  const Trial& trial(Spelling spelling) const { return trials_[static_cast<size_t>(spelling)]; }

  const FileOptions* options_;
  bool is_declared_;
  std::vector<Trial> trials_;
  bool numbers_differ_ = false;
  bool dates_differ_ = false;
  bool has_both_marks_ = false;
  bool has_only_codes_ = true;
  bool has_only_sorted_lists_ = true;
  bool has_pair_ = false;
  bool has_longer_list_ = false;
};

}  // namespace qe
