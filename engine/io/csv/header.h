// The start of a CSV file: its dialect, its columns' names, and where its rows begin.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/io/csv/exact.h"
#include "engine/io/csv/sample.h"

namespace qe {

class CsvHeader {
 public:
  // `text` is the file's first lines, and `begin` is past those that option skip leaves out.
  // Throws TextFault.
  CsvHeader(std::string_view file, std::string_view text, size_t begin, const FileOptions& options);

  const CsvDialect& dialect() const { return dialect_; }
  const std::vector<std::string>& names() const { return names_; }
  // As the header has it. Empty if there is no header.
  std::optional<std::string_view> first_written_name() const {
    if (written_names_.empty()) return std::nullopt;
    return written_names_[0];
  }
  size_t BeginOfName(size_t index) const { return begins_[index]; }
  // Where the rows start.
  size_t end() const { return end_; }
  // The lines above the header that the reader passed over unasked. Empty if there are none.
  CsvStretch preamble() const { return preamble_; }
  // The line of dashes below the names. Empty if there is none.
  CsvStretch underline() const { return underline_; }

  // Whether the header or the first rows end in a delimiter. If so, any row may end in one.
  bool ends_in_delimiter() const { return ends_in_delimiter_; }
  // Whether the file has COPY's mark, by which every line of full width is a row.
  bool is_exact() const { return exact_.has_value(); }
  // Whether the mark also vouches that numbers and dates are spelled plainly.
  bool has_plain_values() const { return exact_ && exact_->has_mark; }
  // Whether qe could have written the file. If so, it takes more to doubt a line of full width.
  bool is_as_qe_writes() const { return is_as_qe_writes_; }
  // Whether a row of empty fields is left out, and not a row of NULLs.
  bool skips_empty_rows() const { return skips_empty_rows_; }
  bool has_comments_above() const { return has_comments_above_; }
  const std::vector<bool>& quoted_names() const { return quoted_names_; }
  // Whether the first row starts with `#`, as a colour or an order's number may.
  bool rows_start_with_hash() const { return rows_start_with_hash_; }
  const std::optional<CsvLine>& first_row() const { return first_row_; }
  const RowShape& shape() const { return shape_; }
  // Whether these are the header's own fields again.
  bool IsRepeatedBy(std::span<const TextField> fields) const;

 private:
  size_t FindFirstLine(std::string_view file, std::string_view text, size_t begin,
                       const FileOptions& options);
  void ReadNames(std::string_view text, std::span<const TextField> fields, const CsvSample& sample,
                 const FileOptions& options);

  CsvDialect dialect_;
  std::vector<std::string> written_names_;
  std::vector<std::string> names_;
  std::vector<size_t> begins_;
  size_t end_;
  CsvStretch preamble_;
  CsvStretch underline_;
  std::optional<ExactStart> exact_;
  std::optional<CsvLine> first_row_;
  bool ends_in_delimiter_ = false;
  bool is_as_qe_writes_;
  bool skips_empty_rows_;
  bool has_comments_above_ = false;
  std::vector<bool> quoted_names_;
  bool rows_start_with_hash_;
  RowShape shape_;
};

}  // namespace qe
