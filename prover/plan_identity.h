// Tells whether two plans are one, whatever they call their tables and columns.
#pragma once

#include <map>
#include <string>

#include "engine/plan/model/subplan.h"

namespace qe::prover {

// Numbers each column by how it is computed, and each operator by what it does to which rows. So
// aliases, the order of conjuncts and of columns, a projection that cannot fail and a DISTINCT over
// a key leave no trace.
class PlanIdentities {
 public:
  // Plans that get the same number give the same rows in the same order, and fail alike.
  size_t Of(const Operator& root);

 private:
  using Id = size_t;
  using Ids = std::vector<Id>;
  using Names = std::map<ColumnId, Id>;

  struct Rows {
    Id id;
    Names columns;
  };
  // What an operator sees beside its inputs.
  struct Surroundings {
    Names outer;
    std::map<std::string, Rows> shared;
  };
  class OfOperator;

  Id Intern(std::string what, Ids parts);

  std::map<std::pair<std::string, Ids>, Id> ids_;
};

}  // namespace qe::prover
