// Runs a query into a file, or into a folder of partitions.
#pragma once

#include <string>

#include "engine/io/write_file.h"
#include "engine/plan/model/operator.h"
#include "engine/storage/table.h"

namespace qe {

// The columns of a plan's result.
std::vector<ColumnDefinition> ResultColumnsOf(const Operator& root);

// Returns the number of rows. If it fails, it leaves the path as it was.
uint64_t CopyTo(const std::string& path, const WriteOptions& options, const OperatorPtr& plan,
                const Tables& tables, ThreadPool& pool);

}  // namespace qe
