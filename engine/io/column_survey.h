// What one column's fields show of its type, and of how its values are spelled.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/io/csv_records.h"
#include "engine/io/respelling.h"
#include "engine/io/type_guess.h"

namespace qe {

// Whether option nulls lists trimmed `text`.
inline bool IsListedNull(std::string_view text, const FileOptions& options) {
  return !options.nulls.empty() && std::ranges::count(options.nulls, text) > 0;
}

// Takes values for plain ones. It is all that a clean file needs.
struct FirstLook {
  TypeGuess guess;
  bool is_padded = false;  // Some field has spaces around it, and no quotes.
  bool is_odd = false;     // Some value is no plain one.
  bool is_text = false;    // Some value is none in any spelling.

  void Add(const CsvField& field, bool is_json, const FileOptions& options) {
    const std::string_view text = Trim(field.text);
    is_padded |= text.size() != field.text.size() && !field.quoted;
    if (is_odd || text.empty() || IsListedNull(text, options)) return;
    if (!guess.Add(text, is_json && field.quoted)) AddOdd(text, options);
  }
  void Merge(const FirstLook& other);

 private:
  void AddOdd(std::string_view text, const FileOptions& options);
};

// Tries each spelling on every value.
class SecondLook {
 public:
  // `options` must outlive this.
  SecondLook(std::optional<DataType> declared, bool may_be_numbers, const FileOptions& options);

  void Add(const CsvField& field);
  void Merge(const SecondLook& other);

  // Whether it reads every value.
  bool Fits(Spelling spelling) const;
  DataType TypeIn(Spelling spelling) const { return trial(spelling).guess.Type(); }
  // The one that reads the most values of a declared type, so that an error shows the odd one out.
  std::optional<Spelling> Nearest() const;

  // Whether both spellings read some value, but not alike.
  bool numbers_differ() const { return numbers_differ_; }
  bool dates_differ() const { return dates_differ_; }
  // Whether some value has both a point and a comma.
  bool has_both_marks() const { return has_both_marks_; }

 private:
  struct Trial {
    Respeller respeller;
    bool is_tried;
    size_t misses = 0;
    TypeGuess guess;
  };

  const Trial& trial(Spelling spelling) const { return trials_[static_cast<size_t>(spelling)]; }

  const FileOptions* options_;
  bool is_declared_;
  std::vector<Trial> trials_;
  bool numbers_differ_ = false;
  bool dates_differ_ = false;
  bool has_both_marks_ = false;
  bool has_only_codes_ = true;
};

}  // namespace qe
