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
  bool is_declared_not_null = false;
  std::string default_cell;  // If there is one, a cell like it is written as DEFAULT.

  bool HasNull() const;
};

std::string ColumnName(size_t index);

struct RandomTable {
  std::string name;
  std::vector<RandomColumn> columns;     // The first is a BIGINT.
  std::vector<std::string> constraints;  // As SQL. The rows keep them.

  std::string Script() const;
};

struct RandomTables {
  explicit RandomTables(Entropy& entropy);

  // Two to four, of BIGINT and VARCHAR. In the first, column b is a BIGINT and has a NULL.
  std::vector<RandomTable> plain;
  std::vector<RandomTable> typed;  // Of every type.
  // Of one, two and three rows, so that the oracle can form the product of many. Their three
  // BIGINT columns are 1 in the first row, so that joins are seldom empty.
  std::vector<RandomTable> tiny;

  // Creates and fills them all.
  std::string Script() const;
};

}  // namespace qe::fuzz
