// A logical plan with a method for each operator. Lowering keeps its structure, and reorders
// nothing.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "engine/catalog/field_selection.h"
#include "engine/optimizer/analysis/join_search.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/join_keys.h"

namespace qe {
namespace physical {

// An operator with only one method is its own payload.

struct Scan : qe::Scan {
  // Conjuncts of the filters just above, which cannot fail. A split whose bounds show that one of
  // them is never TRUE is not read. The filters still test the rows of the others.
  std::vector<ScalarExpr> prunes;
  std::vector<FieldSelection> fields;  // What is read of each column; see read_fields.h.
};

// Builds on the right input and probes with the left. Without keys, bounds or arms, it is a nested
// loop.
struct HashJoin {
  Join join;
  JoinKeys keys;
  // The left input is small, and is held before the right one runs, to filter it by its keys.
  bool left_first = false;
  // What the residual offers to search the right rows of one key by. At most one is not empty.
  std::vector<JoinBound> bounds;
  std::vector<JoinKeys> arms;
};

// A HashJoin that emits only left rows.
struct SemiJoin : HashJoin {};

// NOT IN with nothing but equalities. The last key is the membership.
struct NullAwareHashJoin {
  JoinKeys keys;
};

// DISTINCT too, as a grouping by every column.
struct HashAggregate {
  Aggregate aggregate;
  bool serial;  // A checked SUM must see its rows in order.
  // For each key, whether the others determine it. It is then read only at a group's first row.
  std::vector<bool> is_determined;
};

struct Sort {
  std::vector<SortKey> keys;
  uint64_t top = UINT64_MAX;  // How many rows a LIMIT above can use.
};

struct Limit {
  qe::Limit limit;
  // Whether the rest of its input may go unread: it cannot fail, or its errors do not count.
  bool stops_early;
};

// How a range function or an aggregation is computed. kGeneral calls its definition for each cell.
enum class StepKernel : uint8_t {
  kGeneral,
  kExtrapolate,
  kSum,
  kMean,
  kMin,
  kMax,
  kCount,
  kNeighbours
};

inline constexpr auto kStepKernelNames = std::to_array<std::string_view>(
    {"general", "extrapolate", "sum", "mean", "min", "max", "count", "neighbours"});

// Any operator of a PromQL plan. It works on a matrix of series by steps.
struct OverSteps {
  StepKernel kernel;
};

using Method = std::variant<Scan, Values, Filter, Project, HashJoin, SemiJoin, NullAwareHashJoin,
                            HashAggregate, Window, Sort, Limit, GenerateSeries, Lateral, SetOp,
                            With, Recursive, Ref, OverSteps, Unnest>;

}  // namespace physical

struct PhysicalSubplan;

struct PhysicalOperator {
  physical::Method method;
  OperatorPtr logical;
  std::vector<Column> live;  // The outputs that are read above, in output order.
  std::vector<PhysicalOperator> inputs;
  std::vector<PhysicalSubplan> subplans;
  // False if the query's outcome is the same for any order of these rows. An operator that has
  // spilled them need then not restore their order.
  bool keeps_order = true;
};

struct PhysicalSubplan {
  SubplanPtr logical;
  PhysicalOperator root;
};

// What to do with a correlated subquery that no rule made a join of.
enum class Residuals : uint8_t { kRunPerKey, kRefuse };

PhysicalOperator Lower(const OperatorPtr& root, Residuals residuals = Residuals::kRunPerKey);

std::string PrintPhysicalPlan(const PhysicalOperator& root);

}  // namespace qe
