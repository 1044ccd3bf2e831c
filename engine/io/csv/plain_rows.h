// The fast way through a CSV file. It takes the rows about which there is nothing to say, and cuts
// out only the fields that were asked for. Every other record is left to CsvRows, which alone knows
// the rules: so this class may refuse any row, but must take none that CsvRows would remark on.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/io/csv/records.h"
#include "engine/io/csv/separators.h"
#include "engine/io/text/field_batch.h"

namespace qe {

class PlainRows {
 public:
  struct Rules {
    size_t width;
    bool may_end_in_delimiter;
    bool doubts_quoted_line_breaks;
    std::optional<std::string_view> first_name;  // If a row could be the header again.
  };

  static bool CanRead(const CsvDialect& dialect, const Rules& rules);
  // `text` is padded, and must outlive this.
  PlainRows(std::string_view text, const CsvDialect& dialect, const Rules& rules);

  // Adds to `batch` some rows that start from `at` on and before `stop`, and returns where the next
  // record starts. That is `at` only if the record there is not plain. `batch` must have room.
  size_t Take(size_t at, size_t stop, FieldBatcher& batch);

 private:
  size_t StartAfter(size_t line_end) const;
  // Makes `line_` the line of the index that starts at `at`.
  void MoveTo(size_t at);
  bool MayBeOdd(std::string_view line, std::string_view label) const;
  void CutOut(size_t field, size_t rows, FieldBatcher& batch, TextField* to) const;
  std::string_view Undoubled(std::string_view inside, FieldBatcher& batch) const;

  std::string_view text_;
  char delimiter_;
  char quote_;
  char comment_;
  Rules rules_;
  std::array<bool, 256> may_start_odd_line_{};

  CsvSeparators separators_;
  size_t base_ = 0;  // Where the index starts.
  size_t line_ = 0;
  size_t line_start_ = 0;
  // For each row being taken, where it starts after `base_`, and its first entry in the index.
  std::array<uint16_t, FieldBatcher::kMostRows> starts_{};
  std::array<uint16_t, FieldBatcher::kMostRows> entries_{};
};

}  // namespace qe
