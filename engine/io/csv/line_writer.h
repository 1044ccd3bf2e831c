// One line of CSV: RFC 4180, with NULL as an empty field and the empty string as "".
#pragma once

#include <array>
#include <span>
#include <string>

#include "engine/catalog/schema.h"
#include "engine/storage/flat_column.h"

namespace qe {

struct CsvStyle {
  char delimiter = ',';
  bool header = true;
  // Puts an apostrophe before whatever a spreadsheet would take for a formula.
  bool spreadsheet_safe = false;
  // Gives the file the mark that exact.h describes.
  bool is_marked = false;
};

class CsvLineWriter {
 public:
  // `columns` must outlive this.
  CsvLineWriter(std::span<const ColumnDefinition> columns, CsvStyle style);

  // While `marks` is set, these two look for a field to bear the mark, and clear it once one does.
  std::string Header(bool& marks) const;
  void AppendRow(const ColumnarBatch& rows, size_t row, std::string& text, std::string& scratch,
                 bool& marks) const;

 private:
  // For each byte, whether a field that has it needs quotes.
  using QuotedBytes = std::array<bool, 256>;

  QuotedBytes BytesToQuote(bool any_delimiter) const;
  void AppendField(std::string_view field, const QuotedBytes& quoted, bool must_quote,
                   std::string& text) const;
  bool TakesMark(std::string_view field, bool& is_wanted) const;

  std::span<const ColumnDefinition> columns_;
  CsvStyle style_;
  QuotedBytes in_names_;
  QuotedBytes in_fields_;
};

}  // namespace qe
