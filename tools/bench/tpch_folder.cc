#include "tools/bench/tpch_folder.h"

#include <fstream>
#include <limits>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/io/files/file.h"
#include "engine/session/script.h"
#include "tools/bench/failure.h"
#include "tools/bench/timing.h"

namespace qe::tools::bench {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLastQueryNumber = 99;

TpchQuery ReadQuery(const fs::path& data, size_t number) {
  const std::string path = QueryPath(data, number);
  const std::string text(InputFile(path).ReadAll());
  const std::vector<Source> statements = SplitScript(path, text);
  if (statements.empty()) throw Failure{fmt::format("qe-bench: '{}' must hold one query", path)};
  TpchQuery query{fmt::format("Q{}", number),
                  text,
                  {statements.begin(), statements.end() - 1},
                  statements.back()};
  if (text.starts_with("-- ")) query.name += text.substr(2, text.find_first_of("\r\n") - 2);
  const fs::path answer = data / fmt::format("answers/q{:02}.txt", number);
  if (fs::exists(answer)) query.reference = ParseAnswer(answer, InputFile(answer).ReadAll());
  return query;
}

}  // namespace

fs::path QueryPath(const fs::path& data, size_t number) {
  return data / fmt::format("queries/q{:02}.sql", number);
}

std::vector<TpchQuery> ReadQueries(const fs::path& data, std::vector<size_t> numbers) {
  if (numbers.empty()) {
    for (size_t number = 1; number <= kLastQueryNumber; ++number) {
      if (fs::exists(QueryPath(data, number))) numbers.push_back(number);
    }
  }
  if (numbers.empty())
    throw Failure{fmt::format("qe-bench: there is no '{}'", QueryPath(data, 1).string())};
  std::vector<TpchQuery> queries;
  queries.reserve(numbers.size());
  for (const size_t number : numbers) queries.push_back(ReadQuery(data, number));
  return queries;
}

double LoadTables(Session& session, const fs::path& data) {
  std::vector<std::string> tables;
  for (const fs::directory_entry& entry : fs::directory_iterator(data)) {
    const fs::path& file = entry.path();
    if (file.extension() != ".csv" || file.filename().string().starts_with('.')) continue;
    tables.push_back(file.stem());
    // Fills the page cache, or else whichever engine loads first would pay for the disk.
    std::ifstream(file).ignore(std::numeric_limits<std::streamsize>::max());
  }
  std::ranges::sort(tables);
  return Milliseconds([&] {
    Require(session.AddDirectory(data));
    for (const std::string& table : tables)
      Require(session.BindOrApply({table, "SELECT * FROM " + Quote(table, '"')}));
  });
}

absl::StatusOr<Query> BindAfterPreparing(Session& session, const TpchQuery& query) {
  for (const Source& statement : query.preparation) {
    const absl::StatusOr<std::optional<Query>> applied = session.BindOrApply(statement);
    if (!applied.ok()) return applied.status();
    if (*applied)
      return absl::InvalidArgumentError("qe-bench: " + query.name + " must hold one query");
  }
  absl::StatusOr<std::optional<Query>> bound = session.BindOrApply(query.source);
  if (!bound.ok()) return bound.status();
  if (!*bound) return absl::InvalidArgumentError("qe-bench: " + query.name + " is not a query");
  return std::move(**bound);
}

absl::StatusOr<Execution> Execute(Session& session, const TpchQuery& query) {
  const absl::StatusOr<Query> bound = BindAfterPreparing(session, query);
  if (!bound.ok()) return bound.status();
  absl::StatusOr<Result> result = session.Run(*bound);
  if (!result.ok()) return result.status();
  return Execution{bound->plan.root, *std::move(result)};
}

}  // namespace qe::tools::bench
