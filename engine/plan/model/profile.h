// What each operator of a plan really did when it ran.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

namespace qe {

class Operator;

// Every figure covers all the operator's runs. It has several in a recursion or a correlated
// subquery, and none if nothing asked for its rows.
struct OperatorProfile {
  uint64_t runs = 0;
  uint64_t rows = 0;
  uint64_t tested_pairs = 0;  // In a join, those that its keys alone did not decide.
  bool is_cut_short = false;  // A LIMIT may have spared it some rows.

  // Of the operator itself, without its inputs. The time is summed over the threads.
  double milliseconds = 0;
  size_t peak_bytes = 0;
};

struct Profile {
  std::map<const Operator*, OperatorProfile> operators;
  std::optional<double> milliseconds;  // From start to end. Empty if the run was not timed.

  OperatorProfile Of(const Operator& op) const {
    const auto found = operators.find(&op);
    return found == operators.end() ? OperatorProfile() : found->second;
  }
};

}  // namespace qe
