// What the rules did, and what they declined to do.
#pragma once

#include <string>
#include <vector>

#include "engine/plan/model/operator.h"

namespace qe {

struct Application {
  std::string_view rule;
  std::string_view stage;  // rewrite, normalize, memo or best.
  // In a detailed journal: what the rule matched and what it made, as whole plans. A memo group
  // stands as its canonical plan.
  OperatorPtr before;
  OperatorPtr after;

  std::string Diff() const;
};

struct Refusal {
  std::string_view name;
  bool is_guard;      // False if a policy refused.
  std::string about;  // The operator or conjunct, printed.
  Span span;
};

struct Journal {
  bool detailed = false;
  std::string watched_rule;  // Only this rule's refusals are recorded.

  // Application N, counted from 1, is at index N - 1. If a rule made an invalid plan, that is last.
  std::vector<Application> applications;
  std::vector<Refusal> refusals;
};

}  // namespace qe
