// Holds a table's rows to a fact that was observed of other rows.
#pragma once

#include <optional>
#include <string>

#include "engine/storage/table.h"

namespace qe {

// If the fact does not hold, what the rows have instead: "row 3 repeats 7".
std::optional<std::string> FindBreach(const Table& table, const ObservedFact& fact);

}  // namespace qe
