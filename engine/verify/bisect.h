// From a mismatch to the first step that is at fault.
#pragma once

#include "engine/verify/verifier.h"

namespace qe {

struct Culprit {
  std::string
      stage;         // That of a rule's Application; or vectorized, steps, properties or invariant.
  std::string rule;  // If one is to blame.
  std::string report;
};

// Empty if the verifier finds nothing. A rule is found by a binary search over the rule limit: its
// application is one that turns a run without a mismatch into a run with one.
std::optional<Culprit> Bisect(Verifier& verifier, const OperatorPtr& bound, const Tables& tables,
                              VerifyOptions options);

}  // namespace qe
