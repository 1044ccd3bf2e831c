// From a PromQL query to its plan.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/catalog/series_schema.h"
#include "engine/plan/model/plan.h"
#include "engine/promql/ast.h"
#include "engine/promql/options.h"

namespace qe::promql {

// `text` is what the statement was parsed from. The plan is valid, and its root a Request.
Plan Bind(const ast::Evaluate& statement, std::string_view text, SeriesSchemaPtr series,
          const Options& options);

// The names of all functions and aggregations.
std::vector<std::string> FunctionNames();

}  // namespace qe::promql
