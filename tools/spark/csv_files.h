// What Spark must be told to read CSV files as qe does, worked out from how each one starts.
#pragma once

#include "tools/spark/file_tables.h"

namespace qe::tools {

// Throws an `unsupported` error for an option or a spelling that Spark would read differently.
SparkTable DescribeCsv(const std::vector<std::string>& paths,
                       const std::vector<PartitionColumn>& partitions, const FileOptions& options,
                       const TableSchema& declared, ThreadPool& pool);

}  // namespace qe::tools
