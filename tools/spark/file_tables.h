// The files that queries name: their columns for the binder, and how Spark is to read them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "nlohmann/json.hpp"

#include "engine/base/thread_pool.h"
#include "engine/catalog/file_source.h"
#include "engine/catalog/schema.h"
#include "engine/io/file_table.h"
#include "engine/io/files/partitions.h"

namespace qe::tools {

using Json = nlohmann::json;

// Empty for a type whose values Spark cannot be made to read as qe does.
std::optional<std::string> SparkTypeOf(DataType type);

struct SparkTable {
  std::vector<ColumnDefinition> columns;
  Json reading;  // What views.py takes.

  // Returns its entry in `reading`.
  Json& AddColumn(const ColumnDefinition& column);
  // Only a query that uses the column fails for it. The first refusal stays.
  void RefuseColumn(size_t column, const std::string& path, std::string_view what);
};

class SparkTables {
 public:
  // For SessionOptions::open_files. The table has its columns, and no rows or statistics.
  std::unique_ptr<FileTable> Open(FileSource source, const TableSchema& declared, ThreadPool& pool);
  // How Spark is to read a table, which must have been through Open.
  const Json& ReadingOf(const FileSource& source, const TableSchema& schema) const;

 private:
  // By source and table definition.
  std::map<std::pair<FileSource::Identity, std::string>, Json> readings_;
};

// By column number, the text that the folders of a file give to each column that it lacks.
// `stored` are the numbers of those that it has.
Json FolderValues(const std::vector<PartitionColumn>& partitions, size_t file,
                  const std::vector<ColumnDefinition>& columns, const std::vector<size_t>& stored);

[[noreturn]] void RefuseFile(const std::string& path, std::string_view what);

// Returns an absolute path, since Spark's workers have working folders of their own.
std::string PathForSpark(const std::string& path);

}  // namespace qe::tools
