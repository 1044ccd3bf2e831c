// What the encoding of a plan knows beside the plan. Like the other files here, it follows its
// namesake in engine/interpreter step by step, so read the two side by side.
#pragma once

#include <array>
#include <map>

#include "prover/encoding/relation.h"

#include "engine/plan/model/subplan.h"

namespace qe::prover {

// By name. The cells are in the order of the table's columns.
using SymbolicTables = std::map<std::string, Relation>;

struct Context {
  struct Shared {
    std::vector<Column> columns;
    Relation rows;  // Whoever defined them has answered for their errors.
  };

  Problem& problem;
  const SymbolicTables& tables;
  const std::map<const Subplan*, Relation>& uncorrelated;
  std::map<std::string, const Shared*> shared;  // What a Ref reads.
  std::map<ColumnId, Cell> outer;               // Inside a correlated subplan.
};

// A row of each of an operator's inputs, on which its expressions are computed.
struct InputCells {
  const Context& context;
  const Operator& owner;
  std::array<const Cells*, 2> rows;
};

}  // namespace qe::prover
