// Holds a plan's estimates to what its operators really did.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/optimizer/cost/cost_model.h"
#include "engine/plan/model/operator.h"
#include "engine/plan/model/profile.h"

namespace qe {

struct EstimateError {
  // At least 1. Both the estimate and the rows of one run count as at least one row.
  double factor;
  bool is_too_low;
};

// Its arguments must outlive it.
class EstimateErrors {
 public:
  // An error this large is taken to matter.
  static constexpr double kLargeFactor = 10;

  EstimateErrors(const Operator& root, const Estimates& estimates, const Profile& profile);

  // Empty if the operator did not run, or fell short of its estimate only because of a LIMIT.
  std::optional<EstimateError> Of(const Operator& op) const;
  // The operator in which a large error starts, or null if there is none. Those above it mostly
  // just inherit the error. Of several such, it is the one with the largest.
  const Operator* origin() const { return origin_; }
  // A measure of the run that is the same on every machine: the rows that operators gave, the rows
  // that joins held, and the pairs that joins tested.
  uint64_t work() const { return work_; }

 private:
  bool IsCutShort(const Operator& op) const;
  // Sets origin_, and returns whether `op` or an operator below it has a large error.
  bool FindOrigin(const Operator& op);
  const Operator* MainSourceOf(const Operator& op) const;

  const Estimates& estimates_;
  const Profile& profile_;
  const Operator* origin_ = nullptr;
  double origin_factor_ = 0;
  uint64_t work_ = 0;
};

}  // namespace qe
