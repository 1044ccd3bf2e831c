#include "engine/io/parquet/open.h"

#include <algorithm>

#include "engine/io/files/file.h"
#include "engine/io/parquet/table.h"
#include "engine/storage/constraints.h"

namespace qe {

OpenedTable OpenParquet(const std::vector<std::string>& paths,
                        const std::vector<PartitionColumn>& partitions, const FileSource& source,
                        TableSchema schema, ThreadPool& pool) {
  const bool streams = schema.unique_keys.empty() && schema.foreign_keys.empty() &&
                       schema.checks.empty() && std::ranges::all_of(paths, CanBeReadAgain);
  const auto files =
      std::make_shared<const ParquetTable>(paths, partitions, std::move(schema), source, pool);
  Table table(files->schema(), files);
  if (streams) return {std::move(table)};
  table = table.InMemory(pool);
  if (const std::optional<Violation> violation = ConstraintChecker().FindViolation(table)) {
    Fail(ErrorCategory::kInput, std::nullopt, "in row {} of '{}', {}", violation->row + 1,
         source.path, violation->message);
  }
  return {std::move(table)};
}

}  // namespace qe
