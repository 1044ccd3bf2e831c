// Small tables, whose columns differ in what can be proven about them.
#pragma once

#include <vector>

#include "engine/types/data_type.h"
#include "fuzz/generator/entropy.h"

namespace qe::fuzz {

struct RandomColumn {
  std::string name;
  TypeKind kind;
  std::vector<std::string> cells;  // As SQL.

  bool HasNull() const;
};

struct RandomTable {
  std::string name;
  std::vector<RandomColumn> columns;  // The first is a BIGINT.

  std::string Script() const;
};

struct RandomTables {
  explicit RandomTables(Entropy& entropy);

  // Two to four, of BIGINT and VARCHAR. In the first, column b is a BIGINT and has a NULL.
  std::vector<RandomTable> plain;
  std::vector<RandomTable> typed;  // Of every type.

  // Creates and fills them all.
  std::string Script() const;
};

}  // namespace qe::fuzz
