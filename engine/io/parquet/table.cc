#include "engine/io/parquet/table.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_set.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/catalog/catalog.h"
#include "engine/io/parquet/distinct.h"
#include "engine/io/parquet/row_group_reader.h"
#include "engine/types/timestamps.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

using parquet::MatchedColumn;

// The columns that a table could have: the files' own, and then those of their folders.
struct FoundColumns {
  std::vector<MatchedColumn> columns;
  std::vector<const PartitionColumn*> partitions;  // For each column. Most are null.
};

FoundColumns FindColumns(parquet::Files files, const std::vector<PartitionColumn>& partitions) {
  FoundColumns found{parquet::MatchColumns(files)};
  found.partitions.resize(found.columns.size());
  for (const PartitionColumn& partition : partitions) {
    const auto same = std::ranges::find_if(found.columns, [&](const MatchedColumn& column) {
      return EqualsIgnoringCase(column.name, partition.name);
    });
    if (same != found.columns.end()) {
      found.partitions[same - found.columns.begin()] = &partition;
      continue;
    }
    found.columns.push_back(
        {partition.name, std::vector(files.size(), MatchedColumn::kAbsent), partition.type});
    found.partitions.push_back(&partition);
  }
  return found;
}

// For each declared column, which of `found` it is.
std::vector<size_t> FindDeclared(const TableSchema& declared, std::span<const MatchedColumn> found,
                                 const std::string& path) {
  std::vector<std::string> names;
  for (const MatchedColumn& column : found) names.push_back(column.name);
  std::vector<size_t> places;
  for (const ColumnDefinition& column : declared.columns) {
    const auto same = std::ranges::find(names, column.name);
    const std::vector<size_t> matches = same != names.end()
                                            ? std::vector<size_t>(1, same - names.begin())
                                            : MatchName(column.name, /*quoted=*/false, names);
    if (matches.empty()) {
      throw Error(
          ErrorCategory::kInput,
          fmt::format("'{}' lacks column '{}' of table '{}'", path, column.name, declared.name),
          std::nullopt, Suggest(column.name, names));
    }
    places.push_back(matches[0]);
  }
  return places;
}

// The first of the reader's rows whose value `is_sought`. It is passed null for NULL.
template <typename IsSought>
std::optional<uint64_t> FindRow(SplitReader& reader, size_t column, DataType type, uint64_t rows,
                                IsSought is_sought) {
  constexpr uint64_t kBatchRows = 2048;
  Arena arena;
  return Dispatch(RepresentationOf(type), [&]<typename T>() -> std::optional<uint64_t> {
    for (uint64_t begin = 0; begin < rows; begin += kBatchRows) {
      const Arena::Scope scope(arena);
      const size_t count = std::min(kBatchRows, rows - begin);
      reader.MoveTo(begin, count);
      const auto [values, nulls] =
          reader.Values(column, kRepresentationOf<T>, {nullptr, count}, arena);
      for (size_t i = 0; i < count; ++i) {
        const bool is_null = nulls != nullptr && nulls[i] != 0;
        if (is_sought(is_null ? nullptr : static_cast<const T*>(values) + i)) return begin + i;
      }
    }
    return std::nullopt;
  });
}

}  // namespace

ParquetTable::ParquetTable(const std::vector<std::string>& paths,
                           const std::vector<PartitionColumn>& partitions, TableSchema declared,
                           const FileSource& source, ThreadPool& pool)
    : files_(paths.size()), schema_(std::move(declared)) {
  pool.ForEach(paths.size(), [&](size_t i, size_t /*worker*/) {
    Checkpoint();
    files_[i] = std::make_unique<ParquetFile>(paths[i]);
  });
  schema_.trusted.reset();
  TableStatistics& statistics = schema_.statistics.emplace();
  for (size_t file = 0; file < files_.size(); ++file) {
    const std::vector<ParquetFile::RowGroup>& groups = files_[file]->row_groups();
    for (size_t i = 0; i < groups.size(); ++i) {
      if (groups[i].rows > 0) splits_.push_back({file, i});
      statistics.rows += groups[i].rows;
    }
    if (statistics.rows > kMaxRows)
      Fail(ErrorCategory::kLimit, std::nullopt, "a table may have at most {} rows", kMaxRows);
  }

  const FoundColumns found = FindColumns(files_, partitions);
  const bool is_exact = source.options.exact == true;
  if (!schema_.columns.empty()) {
    for (const size_t i : FindDeclared(schema_, found.columns, source.path))
      AddColumn(found.columns[i], found.partitions[i], /*is_declared=*/true, is_exact);
  } else {
    for (size_t i = 0; i < found.columns.size(); ++i) {
      const MatchedColumn& column = found.columns[i];
      const std::optional<DataType> given = source.options.TypeOf(column.name);
      schema_.columns.push_back({column.name, given.value_or(column.type)});
      AddColumn(column, found.partitions[i], given.has_value(), is_exact || !given);
    }
  }

  // These checks cannot wait until a column is read, since a plan that trusts them may skip just
  // the rows that fail. The footers usually settle them.
  for (size_t i = 0; i < found.columns.size(); ++i) {
    const std::vector<int>& fields = found.columns[i].fields;
    if (found.partitions[i] == nullptr || std::ranges::max(fields) == MatchedColumn::kAbsent)
      continue;
    pool.ForEach(splits_.size(), [&](size_t split, size_t /*worker*/) {
      RequireAgreement(split, fields[splits_[split].file], *found.partitions[i]);
    });
  }
  for (size_t i = 0; i < columns_.size(); ++i) {
    statistics.columns.push_back(StatisticsOf(i));
    if (!schema_.columns[i].not_null || statistics.columns[i].nulls == 0) continue;
    if (const std::optional<Error> refusal = RefusalOf(i)) throw Error(*refusal);
    pool.ForEach(splits_.size(), [&](size_t split, size_t /*worker*/) { RequireNoNull(split, i); });
    statistics.columns[i].nulls = 0;
  }
}

void ParquetTable::AddColumn(const MatchedColumn& found, const PartitionColumn* partition,
                             bool is_declared, bool is_exact) {
  const DataType type = schema_.columns[columns_.size()].type;
  Column& column = columns_.emplace_back(Column{found.fields, {}, is_exact, found.unsupported});
  if (!column.refusal && !is_declared) column.refusal = found.conflict;
  for (size_t file = 0; file < files_.size(); ++file) {
    const ParquetFile::Field* field = FieldOf(file, columns_.size() - 1);
    column.is_stored_nested |= field != nullptr && field->is_nested();
  }
  if (partition == nullptr || column.refusal) return;
  column.folder_values.resize(files_.size());
  for (size_t file = 0; file < files_.size(); ++file) {
    if (found.fields[file] != MatchedColumn::kAbsent) continue;
    std::optional<Value> value = partition->ValueOf(file, type);
    const auto is_changed = [&] {
      return type != partition->type && !value->is_null() &&
             ParseValue(FormatValue(*value, type), partition->type) !=
                 partition->ValueOf(file, partition->type);
    };
    if (!value || (is_declared && is_exact && is_changed())) {
      Fail(ErrorCategory::kInput, std::nullopt, "in the path '{}', {} for column '{}' is no {}",
           files_[file]->path(), QuoteBriefly(partition->texts[file]), partition->name,
           NameOf(type));
    }
    column.folder_values[file] = std::move(*value);
  }
}

void ParquetTable::RequireAgreement(size_t split, int field,
                                    const PartitionColumn& partition) const {
  const auto [index, row_group] = splits_[split];
  const ParquetFile& file = *files_[index];
  if (field == MatchedColumn::kAbsent || !file.fields()[field].type) return;
  const DataType type = file.fields()[field].type.value().type;
  const std::optional<Value> value = partition.ValueOf(index, type);
  const uint64_t rows = RowsIn(split);
  const ColumnBounds& bounds = GroupOf(split).chunks[field].bounds;
  if (value && bounds.nulls == (value->is_null() ? rows : 0) && bounds.min == *value &&
      bounds.max == *value)
    return;
  if (value && file.fields()[field].has_values()) {
    parquet::RowGroupReader reader(file, row_group);
    reader.AddField(0, partition.name, field, {type, type, /*is_exact=*/true});
    const auto differs = [&](const auto* stored) {
      return (stored == nullptr ? Value() : ToValue(*stored)) != *value;
    };
    if (!FindRow(reader, 0, type, rows, differs)) return;
  }
  throw Error(ErrorCategory::kInput,
              fmt::format("in '{}', {}", file.path(), partition.Contradiction(index)), std::nullopt,
              partition.HintAtContradiction());
}

void ParquetTable::RequireNoNull(size_t split, size_t column) const {
  if (BoundsOf(split, column).nulls == 0) return;
  const ColumnDefinition& definition = schema_.columns[column];
  if (const std::optional<uint64_t> row =
          FindRow(*Open(split, std::array{column}), column, definition.type, RowsIn(split),
                  [](const auto* value) { return value == nullptr; })) {
    Fail(ErrorCategory::kInput, std::nullopt, "in row {} of '{}', column '{}' cannot be NULL",
         GroupOf(split).first_row + *row + 1, files_[splits_[split].file]->path(), definition.name);
  }
}

ColumnStatistics ParquetTable::StatisticsOf(size_t column) const {
  const DataType type = schema_.columns[column].type;
  uint64_t nulls = 0;
  std::optional<Range> range;
  for (size_t split = 0; split < splits_.size(); ++split) {
    const ColumnBounds bounds = BoundsOf(split, column);
    // Proofs ask only whether there are none.
    nulls += bounds.nulls.value_or(1);
    if (bounds.nulls == RowsIn(split)) continue;
    const Range own = IsHeldAsInteger(type) && !bounds.min.is_null()
                          ? Range{bounds.min.integer(), bounds.max.integer()}
                          : RangeOf(type);
    range = range ? range->Hull(own) : own;
  }
  double distinct =
      std::min(EstimateDistinct(column), static_cast<double>(schema_.statistics->rows - nulls));
  if (range && IsHeldAsInteger(type)) {
    distinct =
        std::min(distinct, static_cast<double>(static_cast<UInt128>(range->max) - range->min) + 1);
  }
  return {nulls, range.value_or(Range{}), /*unique=*/false, distinct};
}

double ParquetTable::EstimateDistinct(size_t column) const {
  if (columns_[column].is_stored_nested) return static_cast<double>(schema_.statistics->rows);
  std::vector<parquet::ChunkOfColumn> chunks;
  std::optional<DataType> stored_type;
  bool are_comparable = true;
  const auto hash = [](const Value& value) { return value.Hash(); };
  absl::flat_hash_set<Value, decltype(hash)> constants;
  for (size_t split = 0; split < splits_.size(); ++split) {
    const size_t file = splits_[split].file;
    const ParquetFile::Field* field = FieldOf(file, column);
    if (field == nullptr) {
      if (!ConstantOf(file, column).is_null()) constants.insert(ConstantOf(file, column));
      continue;
    }
    const DataType type = field->type.value().type;
    are_comparable &= std::exchange(stored_type, type).value_or(type) == type;
    const ParquetFile::Chunk& chunk = GroupOf(split).chunks[columns_[column].fields[file]];
    if (const uint64_t values = RowsIn(split) - chunk.bounds.nulls.value_or(0); values > 0)
      chunks.push_back({files_[file].get(), &chunk, static_cast<double>(values)});
  }
  return static_cast<double>(constants.size()) + parquet::EstimateDistinct(chunks, are_comparable);
}

const ParquetFile::Field* ParquetTable::FieldOf(size_t file, size_t column) const {
  const int index = columns_[column].fields[file];
  if (index == MatchedColumn::kAbsent || columns_[column].refusal) return nullptr;
  const ParquetFile::Field& field = files_[file]->fields()[index];
  return field.has_values() ? &field : nullptr;
}

const Value& ParquetTable::ConstantOf(size_t file, size_t column) const {
  const std::vector<Value>& values = columns_[column].folder_values;
  return values.empty() ? null_ : values[file];
}

parquet::Conversion ParquetTable::ConversionOf(const ParquetFile::Field& field,
                                               size_t column) const {
  const DataType to = schema_.columns[column].type;
  DataType from = field.type.value().type;
  if (field.stored.column.type == QeParquetColumn::kInt96 && IsTimestamp(from) && IsTimestamp(to))
    from = TimestampType(IsZoned(from), CountsNanoseconds(to));
  return {from, to, columns_[column].is_exact};
}

const ParquetFile* ParquetTable::FileThatTypes(size_t column) const {
  for (size_t file = 0; file < files_.size(); ++file) {
    if (FieldOf(file, column) != nullptr) return files_[file].get();
  }
  return nullptr;
}

bool ParquetTable::IsStoredAlike(size_t column) const {
  if (FileThatTypes(column) == nullptr) return true;
  const ColumnDefinition& definition = schema_.columns[column];
  for (size_t file = 0; file < files_.size(); ++file) {
    const ParquetFile::Field* field = FieldOf(file, column);
    if (field == nullptr
            ? !ConstantOf(file, column).is_null()
            : field->name != definition.name || field->type.value().type != definition.type)
      return false;
  }
  return true;
}

ColumnBounds ParquetTable::BoundsOf(size_t split, size_t column) const {
  if (columns_[column].refusal) return {};
  const size_t file = splits_[split].file;
  if (const ParquetFile::Field* field = FieldOf(file, column)) {
    return ConversionOf(*field, column)
        .Apply(GroupOf(split).chunks[columns_[column].fields[file]].bounds);
  }
  const Value& value = ConstantOf(file, column);
  return {value.is_null() ? RowsIn(split) : 0, value, value};
}

uint64_t ParquetTable::BytesIn(size_t split, size_t column) const {
  const size_t file = splits_[split].file;
  if (FieldOf(file, column) == nullptr) return 0;
  return GroupOf(split).chunks[columns_[column].fields[file]].place.size;
}

// Each reader decompresses the dictionaries again, and a page that it shares with its neighbour.
// A small table can afford more of that, and needs it to keep the threads busy.
size_t ParquetTable::least_morsel_rows() const {
  return std::clamp<uint64_t>(schema_.statistics->rows / 16, 1 << 16, 1 << 18);
}

std::unique_ptr<SplitReader> ParquetTable::Open(size_t split,
                                                std::span<const size_t> columns) const {
  return OpenFields(split, columns, std::vector<FieldSelection>(columns.size()));
}

std::unique_ptr<SplitReader> ParquetTable::OpenFields(
    size_t split, std::span<const size_t> columns, std::span<const FieldSelection> fields) const {
  const auto [file, row_group] = splits_[split];
  auto reader = std::make_unique<parquet::RowGroupReader>(*files_[file], row_group);
  for (size_t i = 0; i < columns.size(); ++i) {
    const size_t column = columns[i];
    if (const ParquetFile::Field* field = FieldOf(file, column)) {
      reader->AddField(column, schema_.columns[column].name, columns_[column].fields[file],
                       ConversionOf(*field, column), fields[i]);
    } else {
      reader->AddConstant(column, schema_.columns[column].type, ConstantOf(file, column));
    }
  }
  return reader;
}

}  // namespace qe
