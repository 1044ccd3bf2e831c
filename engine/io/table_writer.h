// A result as a table for people to read.
#pragma once

#include <cstdint>

#include "engine/io/result.h"

namespace qe {

struct TableRoom {
  size_t rows = SIZE_MAX;
  size_t width = SIZE_MAX;  // In terminal columns.
};

// What does not fit is left out, and the last line says so: the middle rows, the ends of long
// text, and then the last columns. A number or a date is never cut. Returns whether all was shown.
bool WriteTable(const ResultPieces& result, absl::FunctionRef<void(std::string_view)> write,
                TableRoom room = {});

}  // namespace qe
