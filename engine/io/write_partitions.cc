#include "engine/io/write_partitions.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/files/partitions.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// No value can then leave its folder, hide it, or be taken for a wildcard.
std::string PercentEncoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool is_plain =
        (IsNamePart(c) && static_cast<unsigned char>(c) < 0x80) || c == '-' || c == '.';
    encoded += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

std::string FolderOf(const ColumnDefinition& column, const Value& value) {
  if (value.is_null()) return PartitionPrefix(column).append(kNullFolder);
  const std::string text = FormatValue(value.Canonical(), column.type);
  if (text.empty() || text == kNullFolder) {
    throw Error(
        ErrorCategory::kInput,
        fmt::format("{} in column '{}' cannot name a folder, since it would read back as NULL",
                    QuoteBriefly(text), column.name),
        std::nullopt, "replace it first, as with NULLIF or CASE");
  }
  return PartitionPrefix(column) + PercentEncoded(text);
}

std::string FileNameFor(const WriteOptions& options) {
  using enum WriteOptions::Format;
  if (options.format == kParquet) return "data_0.parquet";
  std::string name = options.format == kJson        ? "data_0.json"
                     : options.format == kJsonLines ? "data_0.jsonl"
                                                    : "data_0.csv";
  if (options.compression == WriteOptions::Compression::kGzip) name += ".gz";
  if (options.compression == WriteOptions::Compression::kZstd) name += ".zst";
  return name;
}

class PartitionWriter {
 public:
  PartitionWriter(const SpooledResult& result, const WriteOptions& options, ThreadPool& pool,
                  OutputFolder& folder)
      : result_(result), options_(options), pool_(pool), folder_(folder) {}

  void Run() {
    std::vector<Value> key;
    size_t begin = 0;
    for (size_t page = 0; page < result_.pages.list().size(); ++page) {
      const std::shared_ptr<const ColumnarBatch> rows = result_.pages.list()[page]->Read();
      if (page == 0) key = KeyAt(*rows, 0);
      for (size_t row = 0; (row = EndOfKey(*rows, row, key)) < rows->rows;
           key = KeyAt(*rows, row)) {
        const size_t end = result_.pages.BeginOf(page) + row;
        Write(key, std::exchange(begin, end), end);
      }
    }
    if (begin < result_.pages.rows()) Write(key, begin, result_.pages.rows());
  }

 private:
  std::vector<Value> KeyAt(const ColumnarBatch& rows, size_t row) const {
    std::vector<Value> key(options_.partition_by.size());
    for (size_t i = 0; i < key.size(); ++i)
      key[i] = rows.columns[options_.partition_by[i]].At(row).Canonical();
    return key;
  }

  size_t EndOfKey(const ColumnarBatch& rows, size_t begin, const std::vector<Value>& key) const {
    const auto rest = std::views::iota(begin, rows.rows);
    return begin + (std::ranges::partition_point(
                        rest, [&](size_t row) { return KeyAt(rows, row) == key; }) -
                    rest.begin());
  }

  template <typename Item>
  void DropPartitionColumns(std::vector<Item>& items) const {
    std::vector<Item> kept;
    for (size_t i = 0; i < items.size(); ++i) {
      if (options_.writes_partition_columns || std::ranges::count(options_.partition_by, i) == 0)
        kept.push_back(std::move(items[i]));
    }
    items = std::move(kept);
  }

  void Write(const std::vector<Value>& key, size_t begin, size_t end) const {
    std::filesystem::path inside;
    for (size_t i = 0; i < key.size(); ++i)
      inside /= FolderOf(result_.columns[options_.partition_by[i]], key[i]);
    ResultPieces rows{result_.columns, [&](TakePiece take) {
                        const Pages& pages = result_.pages;
                        for (size_t at = begin, next = 0; at < end; at = next) {
                          next = std::min(end, pages.BeginOf(pages.PageOf(at) + 1));
                          ColumnarBatch piece = pages.Slice(at, next);
                          DropPartitionColumns(piece.columns);
                          take(piece);
                        }
                      }};
    DropPartitionColumns(rows.columns);
    OutputFile file(folder_.Prepare(inside / FileNameFor(options_)));
    WriteFile(rows, options_, pool_, file);
    file.Commit();
  }

  const SpooledResult& result_;
  const WriteOptions& options_;
  ThreadPool& pool_;
  OutputFolder& folder_;
};

}  // namespace

// A reader passes over a folder whose name starts with a point or an underscore.
std::string PartitionPrefix(const ColumnDefinition& column) {
  std::string name = PercentEncoded(column.name);
  if (name.starts_with('.') || name.starts_with('_'))
    name.replace(0, 1, name[0] == '.' ? "%2E" : "%5F");
  return name + '=';
}

void WritePartitions(const SpooledResult& result, const WriteOptions& options, ThreadPool& pool,
                     OutputFolder& folder) {
  PartitionWriter(result, options, pool, folder).Run();
}

}  // namespace qe
