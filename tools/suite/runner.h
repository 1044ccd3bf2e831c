// Runs one file's records, in a database of their own.
#pragma once

#include <map>

#include "engine/session/session.h"
#include "engine/verify/verifier.h"
#include "tools/suite/records.h"

namespace qe::suite {

struct Settings {
  Style style = Style::kSqlite;
  RunOptions run;
  bool verify = false;
};

class Runner {
 public:
  explicit Runner(const Settings& settings)
      : settings_(settings), session_({.allow_repeated_output_names = true}) {}

  // Why the record fails, if it does.
  std::optional<std::string> Check(const Record& record);

  // Whether some plans disagreed, or an invariant broke.
  bool found_fault() const { return found_fault_; }
  // The queries on which verification met a cap.
  size_t partly_verified() const { return partly_verified_; }

 private:
  absl::StatusOr<Result> Run(const Record& record);
  absl::Status Verify(const Query& query);
  std::optional<std::string> Compare(const Record& record, const Result& result);

  const Settings& settings_;
  Session session_;
  Verifier verifier_;
  std::map<std::string, std::string> hashes_;  // Of each label's result.
  bool found_fault_ = false;
  size_t partly_verified_ = 0;
};

}  // namespace qe::suite
