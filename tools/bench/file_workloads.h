// The queries that `qe-bench files` runs, and the files that each reads.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace qe::tools::bench {

enum class FileWorkload : uint8_t { kTpch, kCsv, kLarge, kJson };

struct FileQuery {
  std::string name;
  std::string sql;
  std::vector<std::filesystem::path> files;  // Each is the table that its stem names.
};

// `numbers` picks some of the workload's queries, counted from 1. Without any, all are picked.
std::vector<FileQuery> FileQueriesOf(FileWorkload workload, const std::filesystem::path& data,
                                     const std::vector<size_t>& numbers);

}  // namespace qe::tools::bench
