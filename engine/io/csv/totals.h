// Tells whether a row's numbers are the sums of the rows above it.
#pragma once

#include <vector>

#include "engine/io/csv/looks.h"
#include "engine/io/text/respelling.h"
#include "engine/io/text/text_file.h"

namespace qe {

class ColumnSums {
 public:
  // `options` must outlive this.
  ColumnSums(const CsvLine& totals, const FileOptions& options);

  void Add(TextRow row);
  void Merge(const ColumnSums& other);

  size_t rows() const { return rows_; }
  // In how many fields the row of totals has a number, and in how many that is the column's sum.
  size_t CountNumbers() const;
  size_t CountMatches() const;

 private:
  // The types are not known yet, so each column is added up in each spelling that reads its total.
  struct Sum {
    size_t column;
    Respeller respeller;
    double total;
    double unit;  // The place value of the total's last digit, or 0 for a whole number.
    long double sum = 0;
  };

  std::vector<Sum> sums_;
  size_t rows_ = 0;
};

}  // namespace qe
