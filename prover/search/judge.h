// Has the last word on a database: it runs both plans on the oracle, and compares their answers.
#pragma once

#include "prover/question.h"

#include "fuzz/generator/databases.h"

namespace qe::prover {

class Judge {
 public:
  // The question must outlive this.
  explicit Judge(const Question& question);

  // Empty if the plans agree, or if the oracle cannot tell within its budget. The database is
  // taken to be valid.
  std::optional<Counterexample> Compare(const fuzz::Database& database);
  // Whether the database keeps the constraints and any facts, and the plans differ on it.
  bool Refutes(const fuzz::Database& database);
  bool KeepsFacts(const fuzz::Database& database) const;

  // Each stage of a search gets a budget of the oracle's steps, and ends once that is spent.
  void Renew() { steps_ = 0; }
  bool is_spent() const { return steps_ > kStepsOfStage; }

  // How many operators gave rows in the last comparison, and so how far into the plans it reached.
  size_t operators_with_rows() const { return operators_with_rows_; }
  bool has_seen_open_tie() const { return has_seen_open_tie_; }
  bool has_seen_only_errors() const { return has_seen_errors_ && !has_seen_answer_; }

 private:
  class Run;

  static constexpr uint64_t kStepsOfStage = 4'000'000;

  const Question& question_;
  // For each plan, the same with its inner ties broken in other ways.
  std::array<std::vector<OperatorPtr>, 2> variants_;
  uint64_t steps_ = 0;
  size_t operators_with_rows_ = 0;
  bool has_seen_open_tie_ = false;
  bool has_seen_errors_ = false;
  bool has_seen_answer_ = false;
};

// The rows with each value in the form that stands for all that equal it.
Rows AsEqualValues(Rows rows, std::span<const Column> columns);

}  // namespace qe::prover
