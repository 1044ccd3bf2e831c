// Prints each row as a block with a line for each column, which suits wide rows.
#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"

#include "engine/io/result.h"

namespace qe::tools {

void WriteVertically(const ResultPieces& result, absl::FunctionRef<void(std::string_view)> write);

}  // namespace qe::tools
