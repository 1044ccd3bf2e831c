#include "engine/optimizer/estimate_errors.h"

#include <algorithm>

#include "engine/plan/model/subplan.h"

namespace qe {

EstimateErrors::EstimateErrors(const Operator& root, const Estimates& estimates,
                               const Profile& profile)
    : estimates_(estimates), profile_(profile) {
  FindOrigin(root);
  for (const auto& [op, done] : profile.operators) {
    work_ += done.rows + done.tested_pairs;
    if (op->As<Join>() != nullptr) work_ += profile.Of(*op->input(1)).rows;
  }
}

// A Sort keeps only the rows that a LIMIT can use, also through the Projects between them.
bool EstimateErrors::IsCutShort(const Operator& op) const {
  return profile_.Of(op).is_cut_short || (op.As<Project>() != nullptr && IsCutShort(*op.input()));
}

std::optional<EstimateError> EstimateErrors::Of(const Operator& op) const {
  const OperatorProfile done = profile_.Of(op);
  if (done.runs == 0) return std::nullopt;
  const double actual =
      std::max(static_cast<double>(done.rows) / static_cast<double>(done.runs), 1.0);
  const double estimated = std::max(estimates_.at(&op).rows, 1.0);
  if (actual > estimated) return EstimateError{actual / estimated, true};
  if (actual < estimated && IsCutShort(op)) return std::nullopt;
  return EstimateError{estimated / actual, false};
}

// A filter that is off by 8, under a join that is off by 12, is still the one to blame.
const Operator* EstimateErrors::MainSourceOf(const Operator& op) const {
  const EstimateError own = Of(op).value();
  for (const OperatorPtr& input : op.inputs()) {
    const std::optional<EstimateError> below = Of(*input);
    if (below && below->is_too_low == own.is_too_low && below->factor * below->factor > own.factor)
      return MainSourceOf(*input);
  }
  return &op;
}

bool EstimateErrors::FindOrigin(const Operator& op) {
  bool is_wrong_below = false;
  for (const SubplanPtr& subplan : SubplansOf(op)) is_wrong_below |= FindOrigin(*subplan->root);
  for (const OperatorPtr& input : op.inputs()) is_wrong_below |= FindOrigin(*input);
  if (is_wrong_below) return true;
  const std::optional<EstimateError> error = Of(op);
  if (!error || error->factor < kLargeFactor) return false;
  // A Ref repeats the error of its definition, which has been seen already.
  const bool is_repeated = op.As<Ref>() != nullptr && origin_ != nullptr;
  if (error->factor > origin_factor_ && !is_repeated) {
    origin_ = MainSourceOf(op);
    origin_factor_ = error->factor;
  }
  return true;
}

}  // namespace qe
