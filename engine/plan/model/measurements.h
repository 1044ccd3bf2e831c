// What the planner has asked of one table's sample in one statement, and what it was told.
//
// A question is a line of text, and its answer a number:
//
//   rows where col(score) > 10                                   412
//   matches of posts.owner with users.id where col(age) > 60      97
//
// Planning sees a sample through these answers alone. So they can stand in for it: a plan that is
// captured without its rows lists them, is planned the same again, and gives no row away.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/catalog/schema.h"
#include "engine/plan/model/column.h"
#include "engine/plan/model/key_counts.h"
#include "engine/plan/model/scalar_expr.h"

namespace qe {

// How a condition on a sample names a column. Its id is its place in the table.
Column SampledColumn(const TableSchema& table, size_t ordinal);

// Runs conditions on the rows of a sample. A row on which one fails does not pass. The methods may
// throw an Error, as for a damaged file.
class RowSample {
 public:
  virtual ~RowSample() = default;

  virtual bool Has(size_t ordinal) const = 0;
  virtual size_t CountPassing(std::span<const ScalarExpr> conjuncts) = 0;
  // The column's values in the rows that pass, without NULL. The result lives as long as this.
  virtual const KeyCounts& KeysOf(size_t ordinal, std::span<const ScalarExpr> conjuncts) = 0;
  // A sample that has every row of the table. It lives as long as this.
  virtual RowSample& Whole() = 0;
};

// Threads may use it at once.
class Measurements {
 public:
  using Answers = std::map<std::string, double>;

  Measurements(uint64_t rows, std::unique_ptr<RowSample> sample)
      : rows_(rows), sample_(std::move(sample)) {}
  // Without a sample, it knows only these answers.
  Measurements(uint64_t rows, std::vector<bool> has_column, Answers answers)
      : rows_(rows), has_column_(std::move(has_column)), answers_(std::move(answers)) {}

  uint64_t rows() const { return rows_; }  // Of the sample.
  bool Has(size_t ordinal) const;
  RowSample* sample() const { return sample_.get(); }

  // Calls `measure` unless the answer is known, or there is no sample. Empty if there is no answer.
  std::optional<double> Ask(const std::string& question,
                            absl::FunctionRef<std::optional<double>()> measure);
  Answers answers() const;

 private:
  uint64_t rows_;
  std::unique_ptr<RowSample> sample_;
  std::vector<bool> has_column_;
  mutable std::mutex mutex_;
  Answers answers_;
};

}  // namespace qe
