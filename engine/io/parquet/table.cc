#include "engine/io/parquet/table.h"

#include <algorithm>
#include <map>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/io/arrow/import.h"
#include "engine/storage/stored_reader.h"

namespace qe {
namespace {

// Whether the column has Arrow's null type, which writers give to a column without values.
bool IsUntyped(const ParquetFile::Field& field) {
  return field.type && field.type->layout == ArrowType::Layout::kNull;
}

size_t RowsOfSegment(size_t segment, uint64_t rows) {
  return std::min<uint64_t>(kArrowSegmentRows, rows - segment * kArrowSegmentRows);
}

std::vector<StoredColumn> RepeatedValue(const Value& value, DataType type, uint64_t rows) {
  std::vector<StoredColumn> pieces;
  while (pieces.size() * kArrowSegmentRows < rows) {
    Checkpoint();
    FlatColumn column(RepresentationOf(type));
    while (column.size() < RowsOfSegment(pieces.size(), rows)) column.PushValue(value);
    pieces.emplace_back(std::move(column));
  }
  return pieces;
}

}  // namespace

ParquetTable::ParquetTable(const std::vector<std::string>& paths,
                           const std::vector<PartitionColumn>& partitions, ThreadPool& pool)
    : files_(paths.size()) {
  pool.ForEach(paths.size(), [&](size_t i, size_t /*worker*/) {
    Checkpoint();
    files_[i] = std::make_unique<ParquetFile>(paths[i]);
  });
  for (const ParquetFile::Field& field : files_[0]->fields())
    schema_.columns.push_back({field.name, kVarchar});
  refusals_.resize(schema_.columns.size());
  typed_by_.resize(schema_.columns.size());
  TableStatistics& statistics = schema_.statistics.emplace();
  for (size_t file = 0; file < files_.size(); ++file) {
    MatchColumns(*files_[file]);
    const std::vector<ParquetFile::RowGroup>& groups = files_[file]->row_groups();
    for (size_t index = 0; index < groups.size(); ++index) {
      if (groups[index].rows == 0) continue;
      Part& part = parts_.emplace_back(Part{file, index, {groups[index].rows}});
      for (const int field : fields_[file])
        part.group.chunks.push_back(&groups[index].chunks[field]);
      statistics.rows += part.group.rows;
    }
  }
  if (statistics.rows > kMaxRows)
    Fail(ErrorCategory::kLimit, std::nullopt, "a table may have at most {} rows", kMaxRows);
  for (const PartitionColumn& partition : partitions) AddPartitionColumn(partition);

  for (size_t i = 0; i < schema_.columns.size(); ++i) statistics.columns.push_back(StatisticsOf(i));
}

void ParquetTable::MatchColumns(const ParquetFile& file) {
  const auto fail_lacking = [](const ParquetFile& lacks, const ParquetFile& has,
                               const std::string& name) {
    Fail(ErrorCategory::kInput, std::nullopt, "'{}' lacks the column {} that '{}' has",
         lacks.path(), QuoteBriefly(name), has.path());
  };
  std::map<std::string, int> unmatched;
  for (int i = 0; i < std::ssize(file.fields()); ++i) unmatched[file.fields()[i].name] = i;
  std::vector<int>& fields = fields_.emplace_back();
  for (size_t i = 0; i < schema_.columns.size(); ++i) {
    ColumnDefinition& column = schema_.columns[i];
    if (!unmatched.contains(column.name)) fail_lacking(file, *files_[0], column.name);
    const ParquetFile::Field& field =
        file.fields()[fields.emplace_back(unmatched.extract(column.name).mapped())];
    if (IsUntyped(field)) continue;
    if (!field.type) {
      refusals_[i] = fmt::format("in '{}', {}", file.path(), field.refusal);
    } else if (typed_by_[i] == nullptr) {
      typed_by_[i] = &file;
      column.type = field.type->type;
    } else if (column.type != field.type->type) {
      Fail(ErrorCategory::kInput, std::nullopt, "column {} is {} in '{}', but {} in '{}'",
           QuoteBriefly(column.name), NameOf(column.type), typed_by_[i]->path(),
           NameOf(field.type->type), file.path());
    }
  }
  if (!unmatched.empty()) fail_lacking(*files_[0], file, unmatched.begin()->first);
}

void ParquetTable::AddPartitionColumn(const PartitionColumn& partition) {
  for (size_t i = 0; i < schema_.columns.size(); ++i) {
    if (EqualsIgnoringCase(schema_.columns[i].name, partition.name))
      return RequireAgreement(i, partition);
  }
  schema_.columns.push_back({partition.name, partition.type});
  refusals_.emplace_back();
  typed_by_.emplace_back();
  const auto distinct = static_cast<double>(
      std::set<std::string_view>(partition.texts.begin(), partition.texts.end()).size());
  for (Part& part : parts_) {
    const std::optional<Value> value = partition.ValueOf(part.file, partition.type);
    if (!value) {
      Fail(ErrorCategory::kInput, std::nullopt, "in the path '{}', {} for column '{}' is no {}",
           files_[part.file]->path(), QuoteBriefly(partition.texts[part.file]), partition.name,
           NameOf(partition.type));
    }
    part.group.chunks.push_back(&partition_chunks_.emplace_back(
        ChunkStatistics{value->is_null() ? part.group.rows : 0, *value, *value, distinct}));
  }
}

// This cannot wait until the column is read: a filter on it may skip just the rows that differ.
void ParquetTable::RequireAgreement(size_t column, const PartitionColumn& partition) const {
  if (!Supports(column)) return;
  for (const Part& part : parts_) {
    const std::optional<Value> value = partition.ValueOf(part.file, schema_.columns[column].type);
    const ChunkStatistics& chunk = *part.group.chunks[column];
    if (value && chunk.nulls == (value->is_null() ? part.group.rows : 0) && chunk.min == *value &&
        chunk.max == *value)
      continue;
    const Pieces pieces = Read(part, {&column, 1});
    for (uint64_t row = 0; row < part.group.rows; ++row) {
      if (value == pieces[0][row / kArrowSegmentRows].At(row % kArrowSegmentRows)) continue;
      throw Error(
          ErrorCategory::kInput,
          fmt::format("in '{}', {}", files_[part.file]->path(), partition.Contradiction(part.file)),
          std::nullopt, std::string(kWithoutPartitionsHint));
    }
  }
}

ColumnStatistics ParquetTable::StatisticsOf(size_t column) const {
  const DataType type = schema_.columns[column].type;
  uint64_t nulls = 0;
  std::optional<Range> range;
  // Groups with few values are taken to share them, and the others to repeat none.
  double shared = 0;
  double unshared = 0;
  for (const Part& part : parts_) {
    const ChunkStatistics& chunk = *part.group.chunks[column];
    // Proofs ask only whether there are none.
    nulls += chunk.nulls.value_or(1);
    if (chunk.nulls == part.group.rows) continue;
    shared = std::max(shared, chunk.few_values.value_or(0));
    if (!chunk.few_values) unshared += static_cast<double>(part.group.rows);
    const Range own = IsHeldAsInteger(type) && !chunk.min.is_null()
                          ? Range{chunk.min.integer(), chunk.max.integer()}
                          : RangeOf(type);
    range = range ? range->Hull(own) : own;
  }
  double distinct =
      std::min(shared + unshared, static_cast<double>(schema_.statistics->rows - nulls));
  if (range && IsHeldAsInteger(type)) {
    distinct =
        std::min(distinct, static_cast<double>(static_cast<UInt128>(range->max) - range->min) + 1);
  }
  return {nulls, range.value_or(Range{}), /*unique=*/false, distinct};
}

std::optional<Error> ParquetTable::RefusalOf(size_t column) const {
  if (Supports(column)) return std::nullopt;
  return Error(ErrorCategory::kUnsupported, refusals_[column], std::nullopt,
               "name the other columns, or leave it out with * EXCLUDE");
}

void ParquetTable::RequireSupported(size_t column) const {
  if (const std::optional<Error> refusal = RefusalOf(column)) throw Error(*refusal);
}

ParquetTable::Pieces ParquetTable::Read(const Part& part, std::span<const size_t> columns) const {
  const ParquetFile& file = *files_[part.file];
  Pieces pieces(columns.size());
  std::vector<int> fields;
  std::vector<size_t> places;
  for (size_t i = 0; i < columns.size(); ++i) {
    const DataType type = schema_.columns[columns[i]].type;
    if (columns[i] >= fields_[part.file].size()) {
      pieces[i] = RepeatedValue(part.group.chunks[columns[i]]->min, type, part.group.rows);
      continue;
    }
    const int field = fields_[part.file][columns[i]];
    if (!file.fields()[field].type || IsUntyped(file.fields()[field])) {
      pieces[i] = RepeatedValue(Value(), type, part.group.rows);
    } else {
      fields.push_back(field);
      places.push_back(i);
    }
  }
  if (fields.empty()) return pieces;
  for (ColumnarBatch& batch : file.Read(part.index, fields)) {
    for (size_t i = 0; i < places.size(); ++i)
      pieces[places[i]].emplace_back(std::move(batch.columns[i]));
  }
  return pieces;
}

SegmentPtr ParquetTable::ReadSegment(size_t split, std::span<const size_t> columns) const {
  const Pieces pieces = Read(parts_[split], columns);
  ColumnarBatch batch = EmptyBatchFor(schema_);
  batch.rows = RowsIn(split);
  for (size_t i = 0; i < columns.size(); ++i) {
    for (const StoredColumn& piece : pieces[i]) piece.DecodeInto(batch.columns[columns[i]]);
  }
  return std::make_shared<const Segment>(std::move(batch));
}

ColumnBounds ParquetTable::BoundsOf(size_t split, size_t column) const {
  const ChunkStatistics& chunk = *parts_[split].group.chunks[column];
  return {chunk.nulls, chunk.min, chunk.max};
}

std::unique_ptr<SplitReader> ParquetTable::Open(size_t split,
                                                std::span<const size_t> columns) const {
  const SegmentPtr segment = ReadSegment(split, columns);
  std::vector<std::shared_ptr<const StoredColumn>> stored(segment->columns.size());
  for (const size_t column : columns) stored[column] = {segment, &segment->columns[column]};
  return ReaderOf(std::move(stored));
}

}  // namespace qe
