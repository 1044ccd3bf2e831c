#include "engine/io/parquet/rows.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/catalog/catalog.h"
#include "engine/storage/constraints.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

std::vector<size_t> FindColumns(const ParquetTable& parquet, const std::string& path,
                                const TableSchema& declared) {
  std::vector<std::string> names;
  for (const ColumnDefinition& column : parquet.schema().columns) names.push_back(column.name);
  std::vector<size_t> ordinals;
  for (const ColumnDefinition& column : declared.columns) {
    const std::vector<size_t> matches = MatchName(column.name, /*quoted=*/false, names);
    if (matches.empty()) {
      throw Error(
          ErrorCategory::kInput,
          fmt::format("'{}' lacks column '{}' of table '{}'", path, column.name, declared.name),
          std::nullopt, Suggest(column.name, names));
    }
    parquet.RequireSupported(ordinals.emplace_back(matches[0]));
  }
  return ordinals;
}

}  // namespace

bool IsAsDeclared(const ParquetTable& parquet, const TableSchema& declared) {
  const auto same = [](const ColumnDefinition& a, const ColumnDefinition& b) {
    return a.name == b.name && a.type == b.type && a.not_null == b.not_null &&
           a.default_sql.empty();
  };
  return declared.unique_keys.empty() && declared.foreign_keys.empty() && declared.checks.empty() &&
         std::ranges::equal(declared.columns, parquet.schema().columns, same);
}

Table ReadAsDeclared(const std::shared_ptr<const ParquetTable>& files, const FileSource& source,
                     TableSchema declared, ThreadPool& pool) {
  const ParquetTable& parquet = *files;
  const std::string& path = source.path;
  const std::vector<size_t> ordinals = FindColumns(parquet, path, declared);
  std::vector<SegmentPtr> segments(parquet.splits());
  pool.ForEach(segments.size(), [&](size_t split, size_t /*worker*/) {
    segments[split] = parquet.ReadSegment(split, ordinals);
  });
  std::vector<uint64_t> first_rows = {0};
  for (const SegmentPtr& segment : segments)
    first_rows.push_back(first_rows.back() + segment->rows);

  pool.ForEach(segments.size(), [&](size_t index, size_t /*worker*/) {
    Checkpoint();
    ColumnarBatch batch = EmptyBatchFor(declared);
    batch.rows = segments[index]->rows;
    for (size_t i = 0; i < ordinals.size(); ++i) {
      const StoredColumn& stored = segments[index]->columns[ordinals[i]];
      const DataType from = parquet.schema().columns[ordinals[i]].type;
      const ColumnDefinition& to = declared.columns[i];
      if (from == to.type) stored.DecodeInto(batch.columns[i]);
      for (size_t row = batch.columns[i].size(); row < batch.rows; ++row) {
        const Value value = stored.At(row);
        const std::optional<Value> converted =
            value.is_null() ? value : ParseValue(FormatValue(value, from), to.type);
        const auto converts_back = [&] {
          return value.is_null() || ParseValue(FormatValue(*converted, to.type), from) == value;
        };
        if (!converted || (source.options.exact == true && !converts_back())) {
          Fail(ErrorCategory::kInput, std::nullopt, "in row {} of '{}', {} in column '{}' is no {}",
               first_rows[index] + row + 1, path, QuoteBriefly(FormatValue(value, from)), to.name,
               NameOf(to.type));
        }
        batch.columns[i].PushValue(*converted);
      }
    }
    segments[index] = std::make_shared<const Segment>(std::move(batch));
  });

  Table table(std::move(declared), std::move(segments));
  if (const std::optional<Violation> violation = ConstraintChecker().FindViolation(table)) {
    Fail(ErrorCategory::kInput, std::nullopt, "in row {} of '{}', {}", violation->row + 1, path,
         violation->message);
  }
  return table;
}

}  // namespace qe
