// The columns of a table of Parquet files, which need not all have the same fields.
//
// Fields are matched by name, and a column gets the narrowest type that holds all of theirs:
//
//   2023.parquet   id int32     price decimal(5,2)
//   2024.parquet   id int64     price decimal(4,3)     note utf8
//   the table      id BIGINT    price DECIMAL(6,3)     note VARCHAR, NULL in the rows of 2023
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/io/parquet/file.h"

namespace qe::parquet {

using Files = std::span<const std::unique_ptr<ParquetFile>>;

struct MatchedColumn {
  static constexpr int kAbsent = -1;

  std::string name;
  std::vector<int> fields;  // Its number in each file, or kAbsent.
  DataType type = kVarchar;
  std::optional<Error> unsupported;  // Set if some field has a type that qe lacks.
  std::optional<Error> conflict;     // Set if no type holds the values of all the fields.
};

// In the order in which the files first have them.
std::vector<MatchedColumn> MatchColumns(Files files);

}  // namespace qe::parquet
