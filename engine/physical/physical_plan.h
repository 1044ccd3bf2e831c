// A logical plan with a method for each operator. Lowering keeps its structure, and reorders
// nothing.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "engine/plan/join_keys.h"
#include "engine/plan/operator.h"

namespace qe {
namespace physical {

// Filter, Project, Scan and Values have one method each, and are their own payloads.

// Builds on the right input and probes with the left. Without keys, it is a nested loop.
struct HashJoin {
  Join join;
  JoinKeys keys;
};

// DISTINCT too, as a grouping by every column.
struct HashAggregate {
  Aggregate aggregate;
  bool serial;  // A checked SUM must see its rows in order.
};

struct Sort {
  std::vector<SortKey> keys;
  uint64_t top = UINT64_MAX;  // How many rows a LIMIT above can use.
};

struct Limit {
  qe::Limit limit;
  bool stops_early;  // What the rest of its input would raise does not count, or is nothing.
};

using Method = std::variant<Scan, Values, Filter, Project, HashJoin, HashAggregate, Sort, Limit>;

}  // namespace physical

struct PhysicalOperator {
  physical::Method method;
  OperatorPtr logical;
  std::vector<Column> live;  // The outputs that are read above, in output order.
  std::vector<PhysicalOperator> inputs;
};

PhysicalOperator Lower(const OperatorPtr& root);

std::string PrintPhysicalPlan(const PhysicalOperator& root);

}  // namespace qe
