// Reads the operators of plan text.
#pragma once

#include <map>
#include <string>

#include "engine/catalog/series_schema.h"
#include "engine/plan/model/operator.h"
#include "engine/plan/text/cursor.h"

namespace qe {

// These read the current line and those indented below it, as SQL or as PromQL. The result is
// valid.
OperatorPtr ReadTree(Cursor& cursor, std::map<std::string, TableSchemaPtr> tables,
                     std::span<const Function* const> added_functions);
OperatorPtr ReadTree(Cursor& cursor, SeriesSchemaPtr series);

}  // namespace qe
