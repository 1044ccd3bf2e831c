// Finds the observed facts that an optimized plan rests on: its premises.
//
// No rule reports which facts it read. Instead the optimizer runs again with some of them taken
// away, and with the same estimates. If the same plan comes out, then it was proven without them.
// So a new rule cannot forget to name a premise.
//
//   SELECT DISTINCT k FROM t   is planned as a plain Scan, since k never repeats.
//   Without `col(k) unique`, the plan keeps its Distinct, so that fact is a premise.
//   Without any other fact, the plan is the same.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/plan/model/operator.h"

namespace qe {

using Premises = std::map<std::string, std::vector<ObservedFact>>;  // By table name.

// `root`, in which proofs may use declared facts and `premises`, and nothing else.
OperatorPtr TrustingOnly(const OperatorPtr& root, const Premises& premises);

// `root` over other tables of the same names and columns.
OperatorPtr WithTables(const OperatorPtr& root,
                       absl::FunctionRef<TableSchemaPtr(const TableSchema&)> replace);

// Facts from which `optimize` makes the same plans of `root` as it does from all of them. They are
// few and loose, but for a huge plan the search stops early, and leaves more than are needed.
Premises FindPremises(const OperatorPtr& root,
                      absl::FunctionRef<std::vector<OperatorPtr>(const OperatorPtr&)> optimize);

}  // namespace qe
