// Tells whether a row's numbers are the sums of the rows above it.
#pragma once

#include <limits>
#include <vector>

#include "engine/io/csv/looks.h"
#include "engine/io/text/respelling.h"
#include "engine/io/text/text_file.h"

namespace qe {

// How the numbers in a row of totals bear on it, counted in columns.
struct SumEvidence {
  size_t rows = 0;
  size_t numbers = 0;
  size_t matches = 0;             // The number is its column's sum.
  size_t contradictions = 0;      // It is not, and cannot be an average either.
  bool is_beyond_chance = false;  // The matches are too many, or too exact, to be a coincidence.
  bool has_near_match = false;    // As 100 is for three shares that are rounded to 33.
};

class ColumnSums {
 public:
  // `options` must outlive this.
  ColumnSums(const CsvLine& totals, const FileOptions& options);

  void Add(TextRow row);
  void Merge(const ColumnSums& other);

  // Numbers left of the field `label` may be keys, such as a year, so they contradict nothing.
  SumEvidence Weigh(size_t label) const;

 private:
  // The types are not known yet, so each column is added up in each spelling that reads its total.
  struct Sum {
    size_t column;
    Respeller respeller;
    double total;
    double unit;  // The place value of the total's last digit, or 0 for a whole number.
    long double sum = 0;
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();
  };

  std::vector<Sum> sums_;
  size_t rows_ = 0;
};

}  // namespace qe
