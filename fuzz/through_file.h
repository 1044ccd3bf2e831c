// Takes a query's rows through a file: COPY writes them, and the reader must give them back.
#pragma once

#include <optional>
#include <string>

#include "engine/verify/contract.h"
#include "fuzz/generator/generator.h"

namespace qe::fuzz {

// Says what is wrong, if anything. `rows` are the query's answer, and `columns` its columns. In a
// build without Parquet, that format is not checked.
std::optional<std::string> CheckThroughFile(const Statements& query, const Rows& rows,
                                            std::span<const Column> columns);

}  // namespace qe::fuzz
