// The oracle for PromQL. Each operator takes its steps one at a time, and scans whole series.
#pragma once

#include "engine/interpreter/interpreter.h"
#include "engine/storage/promql_result.h"

namespace qe {

// `root` is a Request. An observer learns only how much work is done.
PromqlResult InterpretPromql(const Operator& root, const Tables& tables,
                             Observer* observer = nullptr);

}  // namespace qe
