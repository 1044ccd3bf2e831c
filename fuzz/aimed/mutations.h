// Small random changes to a query or its data. They know no rule. Each adds or takes away one of
// the things that rules go wrong on: a NULL, a repeated row, an error, an order, a LIMIT, a key.
//
// A result need not be valid. Binding it is cheaper than making sure.
#pragma once

#include "fuzz/aimed/specimen.h"

namespace qe::fuzz {

// sql_mutations.cc
std::string MutateSql(Entropy& entropy, const std::string& text, const Database& database);
// promql_mutations.cc
std::string MutatePromql(Entropy& entropy, const std::string& text, const std::string& series);

// data_mutations.cc. The rows of both results keep their tables' constraints.
// Changes a column's type, or adds or drops a key or a NOT NULL.
void MutateDefinition(Entropy& entropy, Database& database);
// New rows, from the values that matter to `plan`.
void MutateRows(Entropy& entropy, const OperatorPtr& plan, const Tables& tables,
                Database& database);

}  // namespace qe::fuzz
