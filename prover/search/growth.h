// Large tables, for differences that need more rows than the solver can take.
//
// `HAVING COUNT(*) > 100` and `>= 100` differ only on a group of just 100 rows. So this takes a
// small database whose rows get far into the plans, and copies one of its rows until the table has
// about as many as a constant of the plans says. In each copy some columns stay as they are, which
// makes one large group, and the others count up, which makes many groups or distinct values.
#pragma once

#include "prover/search/judge.h"

namespace qe::prover {

class Growth {
 public:
  explicit Growth(const Question& question);

  // Keeps the database to start from, if it is among those that reach the most operators.
  void Consider(fuzz::Database database, size_t reach);

  std::optional<fuzz::Database> Search(Judge& judge, fuzz::Entropy& entropy, size_t tries);

 private:
  std::vector<size_t> sizes_;  // In rising order.
  std::vector<std::pair<size_t, fuzz::Database>> starts_;
};

}  // namespace qe::prover
