// What the answers of two equivalent plans must have in common.
//
// Joins may reorder rows, so the answer is fixed only up to the order within each run of rows that
// tie under ORDER BY; without ORDER BY, all rows are one run. Where a LIMIT or OFFSET cuts a run,
// any of the run's rows will do. A query without such joins has exactly one answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/interpreter/interpreter.h"

namespace qe {

using Rows = std::vector<Row>;

Rows RowsOf(const ColumnarBatch& batch);
std::string PrintRow(const Row& row, std::span<const Column> columns);
// The rows that remain, sorted, after each row of `allowed` has cancelled one equal row of `rows`.
Rows Surplus(Rows rows, Rows allowed);

// These two say what is wrong with `actual`, if anything is. `columns` give the rows' types.
std::optional<std::string> CompareExactly(const Rows& expected, const Rows& actual,
                                          std::span<const Column> columns);
std::optional<std::string> CompareAsBags(Rows expected, Rows actual,
                                         std::span<const Column> columns);

// The ORDER BY and the LIMIT at the end of a query.
struct AnswerOrder {
  std::vector<SortKey> keys;
  Limit limit;
  // Gives all the rows that the LIMIT chooses from, in order. It has the answer's columns, and
  // after them the keys, which the answer may not show.
  OperatorPtr keyed;
  bool is_pinned = false;  // Whether the order of those rows is.

  bool is_plain_bag() const { return keys.empty() && limit == Limit{}; }
};

AnswerOrder AnswerOrderOf(const OperatorPtr& bound);

class Contract {
 public:
  // kAlwaysOpen is what SQL promises: even without a join, ties may come in any order.
  enum class Ties : uint8_t { kOpenUnderJoins, kAlwaysOpen };

  // `answer` is the oracle's for `bound`. `run` gives its rows for another plan.
  Contract(const OperatorPtr& bound, Rows answer, absl::FunctionRef<Rows(const Operator&)> run,
           Ties ties = Ties::kOpenUnderJoins);

  std::optional<std::string> FindBreach(const Rows& actual) const;

 private:
  struct Run {
    size_t count;  // How many rows of the answer come from it.
    Rows rows;     // All of them.
  };

  void AddRun(Rows rows, size_t begin, const Limit& limit);

  std::vector<Column> columns_;
  Rows answer_;
  std::vector<Run> runs_;  // None if there is exactly one answer.
};

}  // namespace qe
