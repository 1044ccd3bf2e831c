#include "engine/io/file_table.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/watch.h"
#include "engine/io/csv/reader.h"
#include "engine/io/files/file.h"
#include "engine/io/files/glob.h"
#include "engine/io/json/reader.h"
#include "engine/io/parquet/open.h"
#include "engine/io/text/partitioned_text.h"
#include "engine/io/text/text_scan.h"
#include "engine/io/text/text_table.h"

namespace qe {
namespace {

FileFormat FormatOf(const std::string& path, const FileOptions& options) {
  return options.format.value_or(FormatOfPath(path).value_or(FileFormat::kCsv));
}

std::vector<std::unique_ptr<TextFile>> OpenTextFiles(const std::vector<std::string>& paths,
                                                     const std::vector<PartitionColumn>& partitions,
                                                     const FileOptions& options,
                                                     const TableSchema& schema, ThreadPool& pool) {
  uint64_t stored_bytes = 0;
  for (const std::string& path : paths) stored_bytes += FileVersion::Of(path).size;
  ExpectReading(stored_bytes);
  std::vector<std::optional<FileText>> texts(paths.size());
  std::vector<size_t> chunks(paths.size());
  pool.ForEach(paths.size(), [&](size_t i, size_t /*worker*/) {
    texts[i] = FileText::Open(paths[i], options.encoding);
    chunks[i] = (texts[i]->size() + kChunkBytes - 1) / kChunkBytes;
  });

  const size_t all_chunks = std::reduce(chunks.begin(), chunks.end());
  ExpectReading(all_chunks);
  std::vector<std::unique_ptr<TextFile>> files(paths.size());
  ForEachFile(chunks, pool, [&](size_t i, ThreadPool& own) {
    // Among others, an empty file is a part with no rows. Alone, it has no columns.
    if (chunks[i] == 0 && (all_chunks > 0 || i + 1 < paths.size())) return;
    files[i] = WithPartitionFields(FormatOf(paths[i], options) == FileFormat::kJson
                                       ? OpenJson(*std::move(texts[i]), options, own)
                                       : OpenCsv(*std::move(texts[i]), options),
                                   i, partitions, schema);
  });
  std::erase(files, nullptr);
  return files;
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
  const std::vector<std::string> paths = FilesOf(source);
  const std::vector<PartitionColumn> partitions = FindPartitionColumns(source, paths, schema);
  const bool can_be_read_again = std::ranges::all_of(paths, CanBeReadAgain);
  if (!AreParquet(paths, source.options)) {
    auto files = OpenTextFiles(paths, partitions, source.options, schema, pool);
    return OpenTextTable(std::move(files), std::move(schema), std::move(source), can_be_read_again);
  }
  OpenedTable opened = OpenParquet(paths, partitions, source, std::move(schema), pool);
  if (can_be_read_again) opened.source = std::move(source);
  return AsFileTable(std::move(opened));
}

}  // namespace qe
