#include "engine/io/csv_reader.h"
#include "engine/session/query.h"
#include "engine/session/status.h"
#include "fuzz/targets/targets.h"

namespace qe::fuzz {

std::optional<std::string> FuzzCsv(std::string_view bytes) {
  const auto read = [&](const TableSchema& schema, size_t threads, CsvOptions options) {
    ThreadPool pool(threads, ThreadPool::Dealing::kInTurn);
    return Guarded(nullptr, [&] { return ReadCsv("input.csv", bytes, schema, pool, options); });
  };
  const auto describe = [](const absl::StatusOr<Table>& table) {
    return table.ok() ? PrintTable(*table) : std::string(table.status().message());
  };
  const absl::StatusOr<Table> whole = read({"t"}, 1, {});
  std::string expected = describe(whole);
  if (absl::IsInternal(whole.status())) return expected;

  const std::string chunked = describe(read({"t"}, 2, {1 + bytes.size() % 16}));
  if (chunked != expected)
    return fmt::format("read whole:\n{}\nread in chunks:\n{}", expected, chunked);
  if (!whole.ok()) return std::nullopt;

  // A plan's header declares the inferred types, and the next tool in a pipe reads with those.
  const std::string declared = describe(read({"t", whole->schema()->columns}, 1, {}));
  if (declared != expected) return fmt::format("inferred:\n{}\ndeclared:\n{}", expected, declared);
  return std::nullopt;
}

}  // namespace qe::fuzz
