// The columns that a partitioned data set keeps in the names of its folders.
//
//   sales/year=2024/city=New%20York/part-0.parquet    year: 2024    city: 'New York'
//
// One file alone has no such columns. They come from the folders below a table's folder, or at or
// below a glob's first wildcard, and from the unbroken run of key=value folders just above that. So
// '/home/x=1/sales/*/*.csv' has no column x, and 'sales/year=2024/*.csv' has a column year.
//
// Option filename adds one more column that is the same for all of a file's rows: its path.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/catalog/schema.h"
#include "engine/types/value.h"

namespace qe {

// What stands for NULL in a folder's name.
inline constexpr std::string_view kNullFolder = "__HIVE_DEFAULT_PARTITION__";

struct PartitionColumn {
  std::string name;
  DataType type;                   // As declared, or else as the texts suggest.
  std::vector<std::string> texts;  // One for each file, decoded. The empty text is NULL.
  bool is_filename = false;

  // Empty if that file's text is no value of `as`.
  std::optional<Value> ValueOf(size_t file, DataType as) const;
  // The error message for a file that stores this column too, with another value in some row.
  std::string Contradiction(size_t file) const;
  std::string HintAtContradiction() const;
};

inline constexpr std::string_view kWithoutPartitionsHint =
    "set option hive_partitioning to false to ignore the folders' names";

// `paths` are the files that match `source`. A table with `declared` columns gets only the keys
// that are among them. Throws an `input` error unless all the files have the same keys.
std::vector<PartitionColumn> FindPartitionColumns(const FileSource& source,
                                                  const std::vector<std::string>& paths,
                                                  const TableSchema& declared);

}  // namespace qe
