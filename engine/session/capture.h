// A query as plan text that has no rows, and yet is planned as the query itself is.
#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "engine/session/query.h"

namespace qe {

struct Capture {
  std::string text;
  bool gives_same_plan;  // Only hiding values can make it false.
};

// The text has each table's facts, its estimates, and what planning measured on its sample. The
// only values of rows among those are each column's least and greatest, unless it `hides_values`.
absl::StatusOr<Capture> CaptureWithoutRows(const Query& query, bool hides_values);

}  // namespace qe
