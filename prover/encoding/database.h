// Tables whose rows the solver chooses.
#pragma once

#include "prover/encoding/context.h"

#include "engine/optimizer/premises.h"
#include "fuzz/generator/databases.h"

namespace qe::prover {

class SymbolicDatabase {
 public:
  // Each table has up to `most_rows` rows, or as many as its facts demand. It keeps those facts
  // and its constraints.
  SymbolicDatabase(Problem& problem, const Tables& tables, size_t most_rows, const Premises& facts);

  const SymbolicTables& tables() const { return tables_; }

  // Where the model's choice is no value, the result has some other one.
  fuzz::Database Decode(const z3::model& model) const;
  // The statement that the tables hold just these rows. There must be a slot for each.
  Term Holds(const fuzz::Database& database) const;
  // The statement that each value for which functions are unknown is one that `generator` draws.
  Term DrawsFrom(const fuzz::DatabaseGenerator& generator) const;

 private:
  Relation NewTable(const TableSchema& schema, size_t most_rows,
                    std::span<const ObservedFact> facts);
  void AssumeUnique(const Relation& rows, const TableSchema& schema, std::span<const size_t> key);
  void AssumeParents(const TableSchema& schema, const ForeignKey& key);
  void AssumeCheck(const TableSchemaPtr& schema, const std::string& check);
  Cells KeyOf(const Slot& slot, const TableSchema& schema, std::span<const size_t> key) const;

  Problem& problem_;
  std::map<std::string, TableSchemaPtr> schemas_;
  SymbolicTables tables_;
};

}  // namespace qe::prover
