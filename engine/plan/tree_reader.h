// Reads the operators of plan text.
#pragma once

#include <map>
#include <string>

#include "engine/plan/cursor.h"
#include "engine/plan/operator.h"

namespace qe {

// Reads the current line and those indented below it. The result is valid.
OperatorPtr ReadTree(Cursor& cursor, std::map<std::string, TableSchemaPtr> tables);

}  // namespace qe
