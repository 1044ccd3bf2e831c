// Random clauses of a SELECT.
#pragma once

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

RowSource WriteWhere(QueryWriter& writer, RowSource from, size_t chance, size_t most_conjuncts);
// Writes a SELECT whose list starts with `items`, perhaps with DISTINCT, ORDER BY and LIMIT.
std::string WriteSelect(QueryWriter& writer, const RowSource& source,
                        std::vector<std::string> items = {});
std::string WriteOrderKey(QueryWriter& writer, const std::string& key);

}  // namespace qe::fuzz
