// Runs one test of a file, and compares its results with those that it expects.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/rules/testing/test_file.h"

namespace qe::alerting {

// A check whose results are not the expected ones.
struct Mismatch {
  YamlNode check;
  std::string subject;  // As in "InstanceDown at 10m".
  // Lists with the key exp_alerts or exp_samples. The first is in the order of the file.
  YamlTree expected;
  YamlTree actual;
  std::vector<std::string> hints;

  // Its place, and a diff from the expected results to the actual ones.
  std::string Report() const;
};

struct TestOutcome {
  std::vector<Mismatch> mismatches;
  std::vector<Error> errors;           // Of a rule or an expression that could not be evaluated.
  std::set<const Rule*> active_rules;  // Those that fired, or recorded a sample.
};

TestOutcome RunTest(const TestFile& file, const RuleTest& test, Session& session);

}  // namespace qe::alerting
