// Decides how each column spells its values. What one column leaves open, another may settle.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/io/text/column_survey.h"

namespace qe {

enum class Doubt : uint8_t {
  kNone,
  kMark,       // 1,234
  kGivenMark,  // 1.234 beside 1.5, where option decimal is a comma
  kList,       // "1,5" among commas
  kGroups,     // "80,443"
  kDayOrder,   // 03/04/2025
  kYear,       // 31/01/24
};

struct SpellingChoice {
  std::optional<Spelling> spelling;  // None if the values are plain, or text.
  Doubt doubt = Doubt::kNone;

  bool operator==(const SpellingChoice&) const = default;
};

class SpellingChooser {
 public:
  // `delimiters` are those of all the table's files. Both must outlive this.
  SpellingChooser(std::string_view delimiters, const FileOptions& options)
      : delimiters_(delimiters), options_(options) {}

  // Whether anything that other columns may show could change the choice for this one.
  bool HeedsOthers(const SecondLook& column, bool is_plain) const;
  // Call this for every column, before choosing a spelling for one that heeds others.
  void Note(const SecondLook& column);
  SpellingChoice Choose(const SecondLook& column, bool is_plain) const;

  // Throws TextFault if the field is one that raises the doubt.
  void FailIfDoubtful(const TextField& field, Doubt doubt, const std::string& column) const;

 private:
  bool Has(char delimiter) const { return delimiters_.find(delimiter) != std::string_view::npos; }
  bool CouldBeList(const SecondLook& column) const;
  SpellingChoice UnlessList(const SecondLook& column, Spelling spelling) const;
  SpellingChoice ChooseForNumbers(const SecondLook& column, bool is_plain) const;

  std::string_view delimiters_;
  const FileOptions& options_;
  // Whether some column can be read in only one way, which settles the doubt for the others.
  bool has_points_ = false;
  bool has_commas_ = false;
  bool has_day_first_ = false;
  bool has_month_first_ = false;
  std::string thousands_;  // The separators that some column has in what must be numbers.
};

}  // namespace qe
