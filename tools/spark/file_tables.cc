#include "tools/spark/file_tables.h"

#include <algorithm>
#include <filesystem>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/emit/dialect.h"
#include "engine/io/files/file.h"
#include "engine/io/files/glob.h"
#include "engine/io/parquet/table.h"
#include "engine/plan/text/table_text.h"
#include "engine/types/value_text.h"
#include "tools/spark/csv_files.h"

namespace qe::tools {
namespace {

FileFormat FormatOf(const std::string& path, const FileOptions& options) {
  return options.format.value_or(FormatOfPath(path).value_or(FileFormat::kCsv));
}

std::string RefusalOfFile(const std::string& path, std::string_view what) {
  return fmt::format("in '{}', Spark cannot read {} as qe does", Printable(path), what);
}

// A zoned column that is declared without a zone holds the times in UTC, and Spark reads it so too.
bool IsInUtc(DataType stored, DataType declared) {
  return stored.kind == TypeKind::kTimestampTz && declared == kTimestamp;
}

// Spark is given each field's type, since it would fail at inferring one that it lacks.
void DescribeField(const ParquetFile& file, const ParquetFile::Field& field, SparkTable& table) {
  const size_t column = table.columns.size() - 1;
  const auto refuse = [&](std::string_view kind) {
    table.RefuseColumn(column, file.path(), fmt::format("the {} column '{}'", kind, field.name));
  };
  const ArrowType& type = field.type.value();
  const bool is_float = type.layout == ArrowType::Layout::kFloat;
  if (CountsNanoseconds(type.type) && IsTimestamp(type.type)) return refuse("nanosecond TIMESTAMP");
  const std::optional<std::string> stored =
      SparkTypeOf(IsInUtc(type.type, table.columns[column].type) ? kTimestamp : type.type);
  if (!stored) return refuse(NameOf(type.type));
  if (is_float && type.bytes == 2) return refuse("16-bit float");
  table.reading["columns"][column].update(
      {{"field", field.name}, {"stored", is_float && type.bytes == 4 ? "FLOAT" : *stored}});
}

SparkTable DescribeParquet(const std::vector<std::string>& paths,
                           const std::vector<PartitionColumn>& partitions,
                           const TableSchema& declared, ThreadPool& pool) {
  const ParquetTable parquet(paths, partitions, {}, {}, pool);
  const std::vector<ColumnDefinition>& found = parquet.schema().columns;
  std::vector<std::string> names(found.size());
  std::ranges::transform(found, names.begin(), &ColumnDefinition::name);

  SparkTable table{.reading = {{"format", "parquet"}}};
  std::vector<size_t> stored;
  for (const ColumnDefinition& column : declared.columns.empty() ? found : declared.columns) {
    const std::vector<size_t> matches =
        MatchName(column.name, /*quoted=*/declared.columns.empty(), names);
    if (matches.empty()) {
      Fail(ErrorCategory::kInput, std::nullopt, "'{}' lacks column '{}' of table '{}'", paths[0],
           column.name, declared.name);
    }
    const size_t ordinal = table.columns.size();
    const auto& [name, type] = std::tie(names[matches[0]], found[matches[0]].type);
    table.AddColumn({column.name, column.type});
    if (parquet.RefusalOf(matches[0])) {
      table.RefuseColumn(ordinal, paths[0], fmt::format("the type of column '{}'", name));
    } else if (!parquet.IsStoredAlike(matches[0])) {
      table.RefuseColumn(ordinal, paths[0],
                         fmt::format("column '{}', which differs between the files,", name));
    } else if (type.kind != column.type.kind && !IsInUtc(type, column.type)) {
      // Between kinds, qe converts a value as its text, and Spark's casts differ from that.
      table.RefuseColumn(
          ordinal, paths[0],
          fmt::format("the {} column '{}' as {}", NameOf(type), name, NameOf(column.type)));
    } else if (const ParquetFile* file = parquet.FileThatTypes(matches[0])) {
      DescribeField(*file, *std::ranges::find(file->fields(), name, &ParquetFile::Field::name),
                    table);
      stored.push_back(ordinal);
    }
  }
  // The files of a partition are one scan to Spark.
  std::map<Json, Json> paths_by_values;
  for (size_t i = 0; i < paths.size(); ++i)
    paths_by_values[FolderValues(partitions, i, table.columns, stored)].push_back(
        PathForSpark(paths[i]));
  for (const auto& [values, its_paths] : paths_by_values)
    table.reading["parts"].push_back({{"folders", values}, {"paths", its_paths}});
  return table;
}

std::string Definition(const std::vector<ColumnDefinition>& columns) {
  return PrintTableDefinition({"", columns});
}

}  // namespace

std::optional<std::string> SparkTypeOf(DataType type) {
  switch (type.kind) {
    case TypeKind::kDecimal: return NameOf(DataType::Decimal(type.precision, type.scale));
    case TypeKind::kBoolean:
    case TypeKind::kBigint:
    case TypeKind::kDouble:
    case TypeKind::kVarchar:
    case TypeKind::kDate:
    case TypeKind::kTimestamp: return emit::Speller(SqlDialect::kSpark).Type(type);
    case TypeKind::kTimestampTz:
      return emit::IsInstantInUtc(type) ? SparkTypeOf(kTimestamp) : std::nullopt;
    case TypeKind::kInterval:
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTzNs:
    case TypeKind::kTime:
    case TypeKind::kBlob:
    case TypeKind::kUuid:
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap:
    case TypeKind::kNull: break;
  }
  return std::nullopt;
}

Json& SparkTable::AddColumn(const ColumnDefinition& column) {
  columns.push_back(column);
  // A column of a type that Spark does not read alike is never read.
  return reading["columns"].emplace_back(
      Json{{"name", column.name}, {"type", SparkTypeOf(column.type).value_or("STRING")}});
}

void SparkTable::RefuseColumn(size_t column, const std::string& path, std::string_view what) {
  reading["columns"][column].emplace("refusal", RefusalOfFile(path, what));
}

std::unique_ptr<FileTable> SparkTables::Open(FileSource source, const TableSchema& declared,
                                             ThreadPool& pool) {
  const std::vector<std::string> paths = FilesOf(source);
  const FileFormat format = FormatOf(paths[0], source.options);
  for (const std::string& path : paths) {
    if (path == "-" || (std::filesystem::exists(path) && !CanBeReadAgain(path)))
      RefuseFile(path, "a pipe");
    if (FormatOf(path, source.options) != format) RefuseFile(path, "two formats as one table");
  }
  if (format == FileFormat::kJson) RefuseFile(paths[0], "JSON");
  // Settled, to tell a declared table from an inferred one with the same file and types.
  source.options.trim = source.options.trim.value_or(declared.columns.empty());
  const std::vector<PartitionColumn> partitions = FindPartitionColumns(source, paths, declared);
  SparkTable table = format == FileFormat::kParquet
                         ? DescribeParquet(paths, partitions, declared, pool)
                         : DescribeCsv(paths, partitions, source.options, declared, pool);
  readings_[{source.identity(), Definition(table.columns)}] = std::move(table.reading);
  const Error refusal(ErrorCategory::kUnsupported,
                      fmt::format("this needs the rows of table '{}', but here qe reads only the "
                                  "columns of a file",
                                  declared.name));
  return AsFileTable(
      {Table::WithoutRows({declared.name, table.columns}, refusal), std::move(source)});
}

const Json& SparkTables::ReadingOf(const FileSource& source, const TableSchema& schema) const {
  return readings_.at({source.identity(), Definition(schema.columns)});
}

Json FolderValues(const std::vector<PartitionColumn>& partitions, size_t file,
                  const std::vector<ColumnDefinition>& columns, const std::vector<size_t>& stored) {
  Json values = Json::object();
  for (const PartitionColumn& partition : partitions) {
    for (size_t i = 0; i < columns.size(); ++i) {
      if (!EqualsIgnoringCase(columns[i].name, partition.name) || std::ranges::count(stored, i) > 0)
        continue;
      const std::string& text = partition.texts[file];
      const std::optional<Value> value = partition.ValueOf(file, columns[i].type);
      // Spark's casts do not take every spelling that qe's do.
      values[std::to_string(i)] =
          text.empty() ? Json() : Json(value ? FormatValue(*value, columns[i].type) : text);
    }
  }
  return values;
}

void RefuseFile(const std::string& path, std::string_view what) {
  throw Error(ErrorCategory::kUnsupported, RefusalOfFile(path, what));
}

std::string PathForSpark(const std::string& path) {
  const std::filesystem::path given = std::filesystem::absolute(path);
  const std::string name = given.filename();
  // Spark would take it for metadata or a partial copy, and pass over it without a word.
  if (name.starts_with('_') || name.starts_with('.') || name.ends_with("._COPYING_"))
    RefuseFile(path, "a file with this name");
  // Spark would drop `link/..` without following the link.
  std::string absolute = std::filesystem::canonical(given.parent_path()) / name;
  if (FindInvalidUtf8(absolute)) RefuseFile(path, "a path that is not UTF-8");
  if (name.find(':') != std::string::npos) RefuseFile(path, "a file with a colon in its name");
  return absolute;
}

}  // namespace qe::tools
