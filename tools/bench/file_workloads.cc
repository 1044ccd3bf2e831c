#include "tools/bench/file_workloads.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "tools/bench/failure.h"
#include "tools/bench/tpch_folder.h"

namespace qe::tools::bench {
namespace {

struct NamedQuery {
  const char* name;
  const char* sql;
};

constexpr auto kCsvQueries = std::to_array<NamedQuery>({
    {"count", "SELECT COUNT(*) FROM lineitem"},
    {"grouping",
     "SELECT l_returnflag, l_linestatus, SUM(l_quantity), AVG(l_extendedprice), COUNT(*) "
     "FROM lineitem GROUP BY 1, 2 ORDER BY 1, 2"},
    {"search", "SELECT COUNT(*) FROM lineitem WHERE l_comment LIKE '%special%requests%'"},
});

// Each holds about as many rows as lineitem has, and gives few.
constexpr auto kLargeQueries = std::to_array<NamedQuery>({
    {"sort",
     "SELECT SUM(n * l_linenumber) FROM (SELECT l_linenumber, ROW_NUMBER() OVER (ORDER BY "
     "l_extendedprice, l_orderkey, l_linenumber) AS n FROM lineitem)"},
    {"a group for each row",
     "SELECT COUNT(*), MAX(total) FROM (SELECT SUM(l_quantity) AS total FROM lineitem "
     "GROUP BY l_orderkey, l_linenumber)"},
    {"join",
     "SELECT COUNT(*), SUM(a.l_quantity * b.l_discount) FROM lineitem AS a JOIN lineitem AS b "
     "ON a.l_orderkey = b.l_orderkey AND a.l_linenumber = b.l_linenumber"},
    {"first rows", "FROM lineitem LIMIT 5"},
});

constexpr auto kJsonQueries = std::to_array<NamedQuery>({
    {"grouping by a field", "SELECT http.status, COUNT(*) FROM events GROUP BY 1 ORDER BY 1"},
    {"with two sums",
     "SELECT e.user.place.country, SUM(e.http.bytes), SUM(ms) FROM events AS e GROUP BY 1 ORDER BY "
     "1"},
});

// A table whose name is only part of a word in the query is opened for nothing, which is not timed.
std::vector<std::filesystem::path> FilesNamedIn(const std::string& sql,
                                                const std::filesystem::path& data,
                                                const std::string& extension) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(data)) {
    if (entry.path().extension() == extension && sql.find(entry.path().stem()) != std::string::npos)
      files.push_back(entry.path());
  }
  if (files.empty())
    throw Failure{
        fmt::format("qe-bench: '{}' has no {} file for: {}", data.string(), extension, sql)};
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<FileQuery> FileQueriesOf(FileWorkload workload, const std::filesystem::path& data,
                                     const std::vector<size_t>& numbers) {
  std::vector<FileQuery> queries;
  if (workload == FileWorkload::kTpch) {
    for (const TpchQuery& query : ReadQueries(data, numbers))
      queries.push_back({query.name, query.text});
  } else {
    std::span<const NamedQuery> all = kLargeQueries;
    if (workload == FileWorkload::kCsv) all = kCsvQueries;
    if (workload == FileWorkload::kJson) all = kJsonQueries;
    for (size_t i = 0; i < all.size(); ++i) {
      if (numbers.empty() || std::ranges::count(numbers, i + 1) > 0)
        queries.push_back({all[i].name, all[i].sql});
    }
  }
  if (queries.empty()) throw Failure{"qe-bench: the workload has none of those queries"};
  const char* extension = workload == FileWorkload::kCsv    ? ".csv"
                          : workload == FileWorkload::kJson ? ".jsonl"
                                                            : ".parquet";
  for (FileQuery& query : queries) query.files = FilesNamedIn(query.sql, data, extension);
  return queries;
}

}  // namespace qe::tools::bench
