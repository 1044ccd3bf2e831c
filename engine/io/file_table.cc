#include "engine/io/file_table.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/csv/reader.h"
#include "engine/io/files/file.h"
#include "engine/io/files/glob.h"
#include "engine/io/json/reader.h"
#include "engine/io/parquet/open.h"
#include "engine/io/text/partitioned_text.h"
#include "engine/io/text/text_table.h"

namespace qe {
namespace {

FileFormat FormatOf(const std::string& path, const FileOptions& options) {
  return options.format.value_or(FormatOfPath(path).value_or(FileFormat::kCsv));
}

OpenedTable ReadText(const std::vector<std::string>& paths,
                     const std::vector<PartitionColumn>& partitions, FileOptions& options,
                     TableSchema schema, ThreadPool& pool) {
  std::vector<std::unique_ptr<TextFile>> files;
  for (const std::string& path : paths) {
    InputFile file(path);
    // Among others, an empty file is a part with no rows. Alone, it has no columns.
    if (file.PlainSize() == 0 && (!files.empty() || &path != &paths.back())) continue;
    files.push_back(FormatOf(path, options) == FileFormat::kJson
                        ? OpenJson(FileText(file, options.encoding), options, pool)
                        : OpenCsv(std::move(file), options));
    files.back() =
        WithPartitionFields(std::move(files.back()), &path - paths.data(), partitions, schema);
  }
  std::vector<Note> notes;
  Table table = ReadTextTable(std::move(files), std::move(schema), options, pool, notes);
  return {.table = std::move(table), .notes = std::move(notes)};
}

bool AreParquet(const std::vector<std::string>& paths, const FileOptions& options) {
  const auto is_parquet = [&](const std::string& path) {
    return FormatOf(path, options) == FileFormat::kParquet;
  };
  if (std::ranges::none_of(paths, is_parquet)) return false;
  if (const auto other = std::ranges::find_if_not(paths, is_parquet); other != paths.end()) {
    Fail(ErrorCategory::kInput, std::nullopt, "'{}' cannot be one table with Parquet files",
         *other);
  }
  return true;
}

class SettledTable final : public FileTable {
 public:
  explicit SettledTable(OpenedTable opened) : opened_(std::move(opened)) {}

  OpenedTable Settle(const WantedColumns& /*wanted*/, ThreadPool& /*pool*/) override {
    return {opened_.table, opened_.source, std::exchange(opened_.notes, {})};
  }

 private:
  OpenedTable opened_;
};

}  // namespace

std::unique_ptr<FileTable> AsFileTable(OpenedTable opened) {
  return std::make_unique<SettledTable>(std::move(opened));
}

std::unique_ptr<FileTable> OpenFileTable(FileSource source, TableSchema schema, ThreadPool& pool) {
  // A saved plan must know that these types were declared, and so may round.
  if (!schema.columns.empty() && !source.options.exact) source.options.exact = false;
  const std::vector<std::string> paths = ExpandGlob(source.path);
  const std::vector<PartitionColumn> partitions = FindPartitionColumns(source, paths, schema);
  OpenedTable opened = AreParquet(paths, source.options)
                           ? OpenParquet(paths, partitions, source, std::move(schema), pool)
                           : ReadText(paths, partitions, source.options, std::move(schema), pool);
  if (std::ranges::all_of(paths, CanBeReadAgain)) opened.source = std::move(source);
  return AsFileTable(std::move(opened));
}

}  // namespace qe
