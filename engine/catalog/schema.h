// What planning may know of a table: its definition and statistics, never its rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/types/data_type.h"

namespace qe {

struct ColumnDefinition {
  std::string name;
  DataType type;
  bool not_null = false;
};

// All but `distinct` are exact, so proofs may rest on them.
struct ColumnStatistics {
  uint64_t nulls = 0;
  Range range;          // Of the values that are not NULL.
  bool unique = false;  // Known to hold no NULL, and no value twice.
  double distinct = 0;  // An estimate.
};

struct TableStatistics {
  uint64_t rows = 0;
  std::vector<ColumnStatistics> columns;
};

struct TableSchema {
  std::string name;
  std::vector<ColumnDefinition> columns;
  // Sets of columns in which no two rows agree, rows with a NULL there aside.
  std::vector<std::vector<size_t>> unique_keys;
  std::optional<TableStatistics> statistics;
};

// A snapshot: a table that changes gets a new one.
using TableSchemaPtr = std::shared_ptr<const TableSchema>;

}  // namespace qe
