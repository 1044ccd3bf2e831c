// The edits that make a PromQL query or its series smaller.
#pragma once

#include "engine/promql/ast.h"
#include "engine/types/sample.h"
#include "fuzz/reduce/editor.h"

namespace qe::fuzz {

void ShrinkEvaluate(promql::ast::Evaluate& evaluate, Editor& editor);
void ShrinkSeries(TimeSeries& series, Editor& editor);

}  // namespace qe::fuzz
