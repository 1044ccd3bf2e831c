// Decides whether qe's error is the one that a sqllogictest record expects. The record's message is
// another engine's, so only the stage that it names is compared: parsing, planning or running.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "absl/status/status.h"

#include "tools/suite/records.h"

namespace qe::suite {

class ExpectedErrors {
 public:
  // Call this for a record that should have succeeded. If it was to create a table, a later record
  // that fails for want of that table has not met its own error.
  void NoteFailure(const Record& record);

  // Why `status` does not satisfy the record, if it does not.
  std::optional<std::string> Compare(const Record& record, const absl::Status& status) const;

 private:
  std::set<std::string> missing_tables_;
};

}  // namespace qe::suite
