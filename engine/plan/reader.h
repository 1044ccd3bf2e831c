// Reads plan text: a header, the tables, a tree of operators, and `end`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/plan/plan.h"

namespace qe {

// A table as a plan's header gives it.
struct TableInHeader {
  TableSchema schema;  // Without statistics.
  std::optional<std::string> path;
  std::vector<std::vector<Value>> rows;
};

// `open_table` makes each table of the header available, and returns it with its statistics.
// The result is valid, and its spans point into `text`.
Plan ReadPlan(std::string_view text, absl::FunctionRef<TableSchemaPtr(TableInHeader)> open_table);

}  // namespace qe
