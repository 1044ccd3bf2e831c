// The functions and rules that an embedder has added to a session.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "engine/functions/function.h"
#include "engine/optimizer/rule_list.h"

namespace qe {

// Plans point into this object, so it must outlive them. Each Add throws a `bind` error if the name
// is not available.
class Extensions {
 public:
  void Add(Function function);
  void Add(HostedRule rule);

  const std::vector<const Function*>& functions() const { return function_list_; }
  OptimizerOptions WithRules(OptimizerOptions options) const;

 private:
  std::deque<std::string> names_;
  std::deque<Function> functions_;
  std::vector<const Function*> function_list_;
  std::deque<HostedRule> rules_;
};

}  // namespace qe
