// Random rows for given tables, from values that matter to given queries.
#pragma once

#include <map>

#include "engine/verify/contract.h"
#include "fuzz/generator/entropy.h"

namespace qe::fuzz {

struct TableRows {
  TableSchemaPtr schema;
  Rows rows;

  Table ToTable() const;
};

using Database = std::vector<TableRows>;

Database RowsIn(const Tables& tables);
Tables TablesOf(const Database& database);
// Returns false if every row keeps the constraints.
bool DropRowThatBreaksConstraint(Database& database);
// Drops rows until all that are left keep the constraints.
void DropBrokenRows(Database& database);

// The result is never NULL.
Value SimplestValue(DataType type);

class DatabaseGenerator {
 public:
  DatabaseGenerator(const Tables& tables, std::span<const OperatorPtr> plans);

  // Tables grow with `attempt`, to at most six rows; every hundredth time, sixteen.
  Database Generate(Entropy& entropy, size_t attempt) const;

 private:
  std::vector<TableSchemaPtr> schemas_;
  // By type's name: a few small values, and the plans' constants with their neighbours.
  std::map<std::string, std::vector<Value>> pools_;
};

}  // namespace qe::fuzz
