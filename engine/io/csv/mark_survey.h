// Finds out whether a CSV file needs the mark of exact.h: whether the reader could take it for
// anything but these names and rows.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "engine/io/csv/line_writer.h"
#include "engine/io/text/type_guess.h"

namespace qe {

class MarkSurvey {
 public:
  // `columns` must outlive this.
  MarkSurvey(std::span<const ColumnDefinition> columns, CsvStyle style);

  // Takes the rows in order.
  void Add(const ColumnarBatch& piece);
  bool NeedsMark() const { return is_doubtful_ || HasDoubtfulEnds(); }

 private:
  // A column whose values so far leave open whether the reader could respell it.
  struct OpenColumn {
    size_t index;
    TypeGuess plain;
  };

  // Returns whether later values can still change the verdict.
  bool Inspect(const ColumnarBatch& piece, OpenColumn& column);
  bool HasDoubtfulRow(const ColumnarBatch& piece) const;
  void KeepEnds(const ColumnarBatch& piece);
  bool HasDoubtfulEnds() const;

  std::span<const ColumnDefinition> columns_;
  CsvStyle style_;
  CsvLineWriter lines_;
  bool is_doubtful_ = false;
  std::vector<OpenColumn> open_;
  std::deque<std::string> ends_;  // The first lines, and then the last so far.
};

}  // namespace qe
