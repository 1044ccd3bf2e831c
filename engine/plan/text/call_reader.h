// Reads the calls and sort keys of plan text.
#pragma once

#include "absl/functional/function_ref.h"

#include "engine/plan/model/calls.h"
#include "engine/plan/text/expr_reader.h"

namespace qe {

// Makes the call's output, once its type is known.
using DefineOutput = absl::FunctionRef<Column(DataType)>;

AggregateCall ReadAggregateCall(Cursor& line, ExprReader& exprs, DefineOutput define);
WindowCall ReadWindowCall(Cursor& line, ExprReader& exprs, DefineOutput define);
// Reads sort keys up to and including the closing bracket.
std::vector<SortKey> ReadSortKeys(Cursor& line, ExprReader& exprs);

}  // namespace qe
