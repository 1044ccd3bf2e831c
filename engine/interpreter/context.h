// What a run of the oracle knows beside the plan.
#pragma once

#include <map>
#include <vector>

#include "engine/interpreter/interpreter.h"
#include "engine/plan/model/subplan.h"

namespace qe::oracle {

struct Context {
  struct Shared {
    std::vector<Column> columns;
    std::vector<Row> rows;
  };

  const Tables& tables;
  Observer* observer;
  const std::map<const Subplan*, std::vector<Row>>& uncorrelated;
  std::map<std::string, const Shared*> shared;  // What a Ref reads.
  std::map<ColumnId, Value> outer;              // Inside a correlated subplan.
  double seconds = 0;                           // PromQL's current step.
};

// Runs a subplan to its end. A scalar one raises if it has several rows.
std::vector<Row> RowsOf(const Subplan& subplan, const Context& context);

}  // namespace qe::oracle
