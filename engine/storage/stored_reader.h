// Reads a split whose columns are in memory.
#pragma once

#include <memory>
#include <vector>

#include "engine/storage/stored_column.h"
#include "engine/storage/table_source.h"

namespace qe {

// `columns` are numbered as in the table. Those that will not be asked for may be null.
std::unique_ptr<SplitReader> ReaderOf(std::vector<std::shared_ptr<const StoredColumn>> columns);

}  // namespace qe
