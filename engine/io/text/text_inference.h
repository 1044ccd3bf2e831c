// Works out a column's type and spelling from all of its values, in all of the files.
//
// A first look tries only plain values, and is all that most columns need. A second look tries each
// spelling. If that leaves a choice, as 03/04/2025 does, the way in which the table's other columns
// are written decides, and only then are those looked at. So a column's reading is the same
// whichever columns are asked for, and no look is taken twice.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "engine/io/text/spelling_choice.h"
#include "engine/io/text/stray_values.h"
#include "engine/io/text/text_columns.h"

namespace qe {

struct ColumnReading {
  DataType type;
  std::optional<Spelling> spelling;
  bool is_trimmed = false;   // Whether some text loses the spaces around it.
  std::optional<Note> note;  // Why a column of almost all numbers or dates is text.
};

using ColumnReadings = std::map<size_t, ColumnReading>;  // By column.

class TextInference {
 public:
  // Both must outlive this.
  TextInference(const TextColumns& columns, const FileOptions& options);

  // A likely type for each column, from the first rows.
  const std::vector<DataType>& Guesses();

  // A pass for another purpose may take the first look, and save this class its own.
  bool HasFirstLook(size_t column) const { return states_[column].has_first_look; }
  void SetFirstLook(size_t column, const FirstLook& look);

  // The readings of `columns`, which are in rising order. If other columns settled one of them, it
  // has those too, so that a table which declares these types is read alike. Throws an `input`
  // error at the first value that could be read in two ways.
  ColumnReadings Read(std::span<const size_t> columns, ThreadPool& pool);
  // The columns for which Read throws no such error.
  std::set<size_t> ClearColumns(ThreadPool& pool);

 private:
  using Columns = std::span<const size_t>;

  struct State {
    bool may_be_respelled = false;
    bool has_first_look = false;
    FirstLook first;
    std::optional<SecondLook> second;
    std::optional<SpellingChoice> choice;
    bool rests_on_others = false;
    bool is_explained = false;
    std::optional<Note> note;  // Why it is text.
  };

  bool Has(char delimiter) const { return delimiters_.find(delimiter) != std::string::npos; }
  bool IsJson(size_t file) const { return columns_.files[file].file->layout().delimiter == 0; }
  SecondLook NewSecondLook(size_t column) const;
  DataType GuessFrom(size_t column, const FirstLook& first,
                     std::span<const std::string> odd_values) const;

  // Whether a second look could show anything, and whether the column itself calls for one.
  bool MayHaveSpelling(size_t column, const FirstLook& look) const;
  bool NeedsSecondLook(size_t column) const;
  void TakeFirstLooks(Columns columns, ThreadPool& pool);
  void TakeSecondLooks(Columns columns, ThreadPool& pool);
  // Has `chooser_` note every column. Returns false if none calls for a second look.
  bool GatherEvidence(ThreadPool& pool);
  void Choose(Columns columns, ThreadPool& pool);
  SpellingChoice ChoiceFor(size_t column) const;
  DataType TypeOf(size_t column) const;

  // Looks for the value to blame, in each column that stayed text and is among the Suspects.
  void Explain(Columns columns, ThreadPool& pool);
  // Those that do not start like text.
  std::vector<size_t> Suspects(Columns text) const;
  [[noreturn]] void FailAtDoubt(size_t column, ThreadPool& pool) const;

  const TextColumns& columns_;
  const FileOptions& options_;
  std::string delimiters_;
  std::vector<size_t> all_;
  std::vector<State> states_;
  std::vector<DataType> guesses_;
  SpellingChooser chooser_;
  std::optional<bool> has_evidence_;
};

}  // namespace qe
