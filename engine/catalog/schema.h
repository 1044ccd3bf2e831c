// What planning may know of a table: its definition and statistics, never its rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/types/data_type.h"
#include "engine/types/value.h"

namespace qe {

struct ColumnDefinition {
  std::string name;
  DataType type;
  bool not_null = false;
  std::string default_sql;  // What INSERT gives the column if it is left out. Empty for NULL.
};

// Whether equal values of the two columns are held alike, as a foreign key needs.
inline bool CanReferTo(const ColumnDefinition& column, const ColumnDefinition& referenced) {
  return column.type.kind == referenced.type.kind && column.type.scale == referenced.type.scale;
}

// Each row has a NULL in one of `columns`, or the values that some row of `parent` has in its key.
struct ForeignKey {
  std::vector<size_t> columns;
  std::string parent;
  std::vector<std::string> parent_columns;
};

// All but `distinct` are exact, so proofs may rest on them.
struct ColumnStatistics {
  uint64_t nulls = 0;
  Range range;          // Of the values that are not NULL.
  bool unique = false;  // Known to hold no NULL, and no value twice.
  double distinct = 0;  // An estimate.
};

// What is known of one column in one split of a table, without reading it.
struct ColumnBounds {
  std::optional<uint64_t> nulls;
  // Every value but NaN lies between these. Both are NULL if they are unknown.
  Value min;
  Value max;
};

class Measurements;

struct TableStatistics {
  uint64_t rows = 0;
  std::vector<ColumnStatistics> columns;
  // For estimates alone, and null if there is no sample. See plan/model/measurements.h.
  std::shared_ptr<Measurements> measurements;
};

// Something true of a table's rows today, which need not be tomorrow; see observed_facts.h.
struct ObservedFact {
  enum class Kind : uint8_t {
    kRows,     // The number of rows is within `range`.
    kRange,    // The column's values, NULL aside, are within `range`.
    kNotNull,  // The column has no NULL.
    kUnique,   // It has no NULL, and no value twice.
  };

  Kind kind;
  size_t column = 0;
  Range range;

  bool operator==(const ObservedFact&) const = default;
};

struct TableSchema {
  std::string name;
  std::vector<ColumnDefinition> columns;
  // Sets of columns in which no two rows agree, rows with a NULL there aside.
  std::vector<std::vector<size_t>> unique_keys;
  std::optional<size_t> primary_key;  // Its index in `unique_keys`.
  std::vector<ForeignKey> foreign_keys;
  std::vector<std::string> checks;  // Conditions in SQL, which are FALSE on no row.
  std::optional<TableStatistics> statistics;
  // If set, these are the only observed facts for proofs, and the statistics serve as estimates.
  std::optional<std::vector<ObservedFact>> trusted;
};

// The index of the unique key that has just these columns, in any order.
std::optional<size_t> FindKeyOf(const TableSchema& table, std::span<const std::string> columns);

// A snapshot: a table that changes gets a new one.
using TableSchemaPtr = std::shared_ptr<const TableSchema>;

}  // namespace qe
