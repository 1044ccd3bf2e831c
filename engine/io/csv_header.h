// The first line of a CSV file: its delimiter, and which column each field is.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/catalog/schema.h"
#include "engine/io/csv_records.h"

namespace qe {

// Throws CsvFault.
class CsvHeader {
 public:
  CsvHeader(std::string_view file, std::string_view text);

  CsvDialect dialect() const { return dialect_; }
  // Then so may each row.
  bool ends_in_delimiter() const { return ends_in_delimiter_; }
  // Where the rows start.
  size_t end() const { return end_; }
  // Distinct and not empty, whatever the file says.
  const std::vector<std::string>& names() const { return names_; }
  // For each field, the column of `schema` with its name. Every column must have one.
  std::vector<size_t> OrdinalsIn(const TableSchema& schema) const;

 private:
  void NameColumns(std::span<const CsvField> fields);

  CsvDialect dialect_;
  bool ends_in_delimiter_;
  size_t end_;
  std::vector<std::string> names_;
  std::vector<size_t> begins_;
};

}  // namespace qe
