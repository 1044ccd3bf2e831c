#include "tools/spark/file_tables.h"

#include <algorithm>
#include <filesystem>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/emit/dialect.h"
#include "engine/io/file.h"
#include "engine/io/glob.h"
#include "engine/io/parquet_table.h"
#include "engine/plan/table_text.h"
#include "tools/spark/csv_files.h"

namespace qe::tools {
namespace {

FileFormat FormatOf(const std::string& path, const FileOptions& options) {
  return options.format.value_or(FormatOfPath(path).value_or(FileFormat::kCsv));
}

FileTable DescribeParquet(const std::vector<std::string>& paths, const TableSchema& declared,
                          ThreadPool& pool) {
  const ParquetTable parquet(paths, {}, pool);
  const std::vector<ColumnDefinition>& stored = parquet.schema().columns;
  std::vector<std::string> names(stored.size());
  std::ranges::transform(stored, names.begin(), &ColumnDefinition::name);

  FileTable table{.reading = {{"format", "parquet"}}};
  for (const ColumnDefinition& column : declared.columns.empty() ? stored : declared.columns) {
    const std::vector<size_t> matches =
        MatchName(column.name, /*quoted=*/declared.columns.empty(), names);
    if (matches.empty()) {
      Fail(ErrorCategory::kInput, std::nullopt, "'{}' lacks column '{}' of table '{}'", paths[0],
           column.name, declared.name);
    }
    const ColumnDefinition& field = stored[matches[0]];
    // Between kinds, qe converts a value as its text, and Spark's casts differ from that.
    if (field.type.kind != column.type.kind) {
      RefuseFile(paths[0], fmt::format("the {} column '{}' as {}", NameOf(field.type), field.name,
                                       NameOf(column.type)));
    }
    table.AddColumn({column.name, column.type})["field"] =
        parquet.Supports(matches[0]) ? Json(field.name) : Json();
  }
  for (const std::string& path : paths) table.reading["paths"].push_back(PathForSpark(path));
  return table;
}

std::string Definition(const std::vector<ColumnDefinition>& columns) {
  return PrintTableDefinition({"", columns});
}

}  // namespace

Json& FileTable::AddColumn(const ColumnDefinition& column) {
  columns.push_back(column);
  return reading["columns"].emplace_back(
      Json{{"name", column.name}, {"type", emit::Speller(SqlDialect::kSpark).Type(column.type)}});
}

std::vector<ColumnDefinition> FileTables::Describe(FileSource& source, const TableSchema& declared,
                                                   ThreadPool& pool) {
  const std::vector<std::string> paths = ExpandGlob(source.path);
  const FileFormat format = FormatOf(paths[0], source.options);
  for (const std::string& path : paths) {
    if (path == "-" || (std::filesystem::exists(path) && !CanBeReadAgain(path)))
      RefuseFile(path, "a pipe or a folder");
    if (FormatOf(path, source.options) != format) RefuseFile(path, "two formats as one table");
  }
  if (format == FileFormat::kJson) RefuseFile(paths[0], "JSON");
  // Settled, to tell a declared table from an inferred one with the same file and types.
  source.options.trim = source.options.trim.value_or(declared.columns.empty());
  FileTable table = format == FileFormat::kParquet
                        ? DescribeParquet(paths, declared, pool)
                        : DescribeCsv(paths, source.options, declared, pool);
  readings_[{source.identity(), Definition(table.columns)}] = std::move(table.reading);
  return table.columns;
}

const Json& FileTables::ReadingOf(const FileSource& source, const TableSchema& schema) const {
  return readings_.at({source.identity(), Definition(schema.columns)});
}

void RefuseFile(const std::string& path, std::string_view what) {
  Fail(ErrorCategory::kUnsupported, std::nullopt, "in '{}', Spark cannot read {} as qe does",
       Printable(path), what);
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
