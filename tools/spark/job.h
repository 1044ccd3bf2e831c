// One query, as Spark gets it.
#pragma once

#include "engine/session/query.h"
#include "tools/spark/file_tables.h"

namespace qe::tools {

struct Job {
  std::map<std::string, Json> views;  // How to read each file table, by its name.
  std::string sql;
  std::vector<ColumnDefinition> columns;  // Of the result.
};

// Throws an `unsupported` error that names what Spark cannot be asked.
Job JobOf(const Query& query, const SparkTables& files);

// A comment for each view, and then the SQL.
std::string PrintJob(const Job& job);

}  // namespace qe::tools
