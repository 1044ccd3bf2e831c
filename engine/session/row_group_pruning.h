// Which Parquet row groups a filter can do without.
#pragma once

#include "engine/io/parquet/table.h"
#include "engine/plan/model/operator.h"

namespace qe {

// Whether the footer proves that `filter`, a Filter over a Scan, neither keeps a row of the group
// nor raises an error on one.
bool RulesOut(const Operator& filter, const ParquetTable::RowGroup& group);

}  // namespace qe
