// A table of hundreds or thousands of rows, in the shapes that the engine treats specially: sorted,
// in runs, skewed, with spans at the edges of each encoding, or with long shared prefixes.
//
// Each column is a formula of the row's number, so the script stays a few lines long:
//
//   INSERT INTO big SELECT -128 + i / 37 % 256, 'abcdefg' || (i * 7919 % 300)
//   FROM generate_series(0, 799) AS g(i);
#pragma once

#include "fuzz/generator/tables.h"

namespace qe::fuzz {

class ShapedTable {
 public:
  // It has up to `most_rows` rows. Now and then it has several times as many.
  ShapedTable(Entropy& entropy, size_t most_rows);

  // The table's name and columns, without cells.
  RandomTable Named(std::string name) const;
  size_t rows() const { return rows_; }

  // Creates the table `big`, from a few INSERTs that each stay a segment of their own.
  std::string Script() const;
  // The queries of those INSERTs. Their rows come from no table.
  std::vector<std::string> Parts() const;
  // Creates the table `few`: some of the same rows, and some that `big` lacks.
  std::string ScriptOfFew(Entropy& entropy) const;
  // A constant expression for the column's value in a random row.
  std::string SomeValue(Entropy& entropy, size_t column) const;

 private:
  std::string Definition(const std::string& name) const;
  std::string SelectAt(const std::string& series) const;

  size_t rows_;
  std::vector<size_t> ends_;  // Of the segments.
  std::vector<TypeKind> kinds_;
  std::vector<std::string> formulas_;  // With # for the row's number.
};

}  // namespace qe::fuzz
