// A result as a folder with a file for each combination of some columns' values, laid out as Hive,
// Spark and DuckDB do. With PARTITION_BY (year, city):
//
//   sales/year=2024/city=New%20York/data_0.parquet
//   sales/year=2024/city=__HIVE_DEFAULT_PARTITION__/data_0.parquet      the rows whose city is NULL
#pragma once

#include <string>

#include "engine/io/files/output_folder.h"
#include "engine/io/write_file.h"

namespace qe {

// The name that every folder just inside the data set starts with, such as "year=".
std::string PartitionPrefix(const ColumnDefinition& column);

// `result` must be sorted by the partition columns. It does not commit the folder.
void WritePartitions(const SpooledResult& result, const WriteOptions& options, ThreadPool& pool,
                     OutputFolder& folder);

}  // namespace qe
