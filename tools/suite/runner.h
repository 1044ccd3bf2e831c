// Runs one file's records, in a database of their own.
#pragma once

#include <map>

#include "engine/session/session.h"
#include "engine/verify/verifier.h"
#include "tools/suite/expected_errors.h"
#include "tools/suite/records.h"

namespace qe::suite {

struct Settings {
  Style style = Style::kSqlite;
  RunOptions run;
  bool verify = false;
};

// What a whole run has learned about the engine, beside its cases' outcomes.
struct Verification {
  // Returns OK without checking, unless `settings` ask for verification.
  absl::Status Verify(const Query& query, const Settings& settings);

  Verifier verifier;
  bool found_fault = false;    // Some plans disagreed, or an invariant broke.
  size_t partly_verified = 0;  // Queries that met a cap.
};

class Runner {
 public:
  Runner(const Settings& settings, Verification& verification)
      : settings_(settings),
        verification_(verification),
        session_({.allow_repeated_output_names = true}) {}

  // Why the record fails, if it does.
  std::optional<std::string> Check(const Record& record);

 private:
  absl::StatusOr<Result> Run(const Record& record);
  std::optional<std::string> Compare(const Record& record, const Result& result);

  const Settings& settings_;
  Verification& verification_;
  Session session_;
  ExpectedErrors expected_errors_;
  std::map<std::string, std::string> hashes_;  // Of each label's result.
};

}  // namespace qe::suite
