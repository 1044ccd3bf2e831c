// Which columns of its tables a query depends on.
#pragma once

#include <map>
#include <set>
#include <string>

#include "engine/plan/model/operator.h"

namespace qe {

// The numbers of some columns, by the name of their table.
using ColumnsByTable = std::map<std::string, std::set<size_t>>;

// A bound plan scans every column. These are the ones that are left after column pruning. Each
// table that the plan scans has an entry.
ColumnsByTable ColumnsRead(const OperatorPtr& root);

}  // namespace qe
