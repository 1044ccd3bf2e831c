#include "engine/io/csv/reader.h"
#include "engine/io/json/reader.h"
#include "engine/io/text/text_table.h"
#include "engine/session/query.h"
#include "engine/session/status.h"
#include "fuzz/targets/targets.h"

namespace qe::fuzz {
namespace {

// Takes the lines of the form !NAME=VALUE off the start of `bytes`.
FileOptions TakeOptions(std::string_view& bytes) {
  FileOptions options;
  while (bytes.starts_with('!')) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    const size_t equals = line.find('=');
    if (equals == std::string_view::npos) break;
    options.Set(line.substr(1, equals - 1), line.substr(equals + 1));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
  }
  return options;
}

}  // namespace

std::optional<std::string> FuzzCsv(std::string_view bytes) {
  const absl::StatusOr<FileOptions> given = Guarded(nullptr, [&] { return TakeOptions(bytes); });
  if (absl::IsInternal(given.status())) return std::string(given.status().message());
  if (!given.ok()) return std::nullopt;

  FileOptions options = *given;
  const auto read = [&](const TableSchema& schema, size_t threads, size_t chunk_bytes) {
    ThreadPool pool(threads, ThreadPool::Dealing::kInTurn);
    return Guarded(nullptr, [&] {
      std::vector<std::unique_ptr<TextFile>> files;
      files.push_back(options.format == FileFormat::kJson
                          ? OpenJson(FileText("input.json", bytes), options, pool, chunk_bytes)
                          : OpenCsv(FileText("input.csv", bytes), options, chunk_bytes));
      const OpenedTable opened =
          OpenTextTable(std::move(files), schema, {"input", options}, /*can_be_read_again=*/true)
              ->Settle(std::nullopt, pool);
      options = opened.source->options;
      return opened.table;
    });
  };
  const auto describe = [](const absl::StatusOr<Table>& table) {
    return table.ok() ? PrintTable(*table) : std::string(table.status().message());
  };
  const absl::StatusOr<Table> whole = read({"t"}, 1, kChunkBytes);
  std::string expected = describe(whole);
  if (absl::IsInternal(whole.status())) return expected;

  options = *given;
  const std::string chunked = describe(read({"t"}, 2, 1 + bytes.size() % 16));
  if (chunked != expected)
    return fmt::format("read whole:\n{}\nread in chunks:\n{}", expected, chunked);
  if (!whole.ok()) return std::nullopt;

  // A plan's header declares the inferred types, and the next tool in a pipe reads with those.
  const std::string declared = describe(read({"t", whole->schema()->columns}, 1, kChunkBytes));
  if (declared != expected) return fmt::format("inferred:\n{}\ndeclared:\n{}", expected, declared);
  return std::nullopt;
}

}  // namespace qe::fuzz
