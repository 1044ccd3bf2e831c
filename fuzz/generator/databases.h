// Random rows for given tables, from values that matter to given queries.
#pragma once

#include <map>

#include "engine/types/value_text.h"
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

// The ordinals of the columns of `parent` that the key names, in the key's order.
std::vector<size_t> ColumnsReferredTo(const ForeignKey& key, const TableSchema& parent);

// A few small values, the simplest first.
std::vector<Value> OrdinaryValues(DataType type);
// The result is never NULL.
Value SimplestValue(DataType type);

class DatabaseGenerator {
 public:
  // It draws values at and beside the plans' constants, and those in `constants`.
  DatabaseGenerator(const Tables& tables, std::span<const OperatorPtr> plans,
                    std::vector<TypedValue> constants = {});

  // Tables grow with `attempt`, to at most six rows; every hundredth time, sixteen.
  Database Generate(Entropy& entropy, size_t attempt) const;
  // The values that it draws from for a column of the type.
  const std::vector<Value>& PoolFor(DataType type) const { return pools_.at(NameOf(type)); }

 private:
  std::vector<TableSchemaPtr> schemas_;
  // By type's name: a few small values, and the plans' constants with their neighbours.
  std::map<std::string, std::vector<Value>> pools_;
};

}  // namespace qe::fuzz
