// A benchmark's data folder: schema.sql, TABLE.csv, queries/qNN.sql and perhaps answers/qNN.txt.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/session/session.h"
#include "tools/bench/answer.h"

namespace qe::tools::bench {

struct TpchQuery {
  std::string name;
  std::string text;
  std::vector<Source> preparation;  // Statements before the query, which are timed with it.
  Source source;
  std::optional<Answer> reference;
};

std::filesystem::path QueryPath(const std::filesystem::path& data, size_t number);

// With no numbers, every query in the folder. A comment on the first line adds to its name.
std::vector<TpchQuery> ReadQueries(const std::filesystem::path& data, std::vector<size_t> numbers);

// Reads every table now, where a session would wait for its first use. Returns milliseconds.
double LoadTables(Session& session, const std::filesystem::path& data);

// Applies the preparation, and binds the query.
absl::StatusOr<Query> BindAfterPreparing(Session& session, const TpchQuery& query);

struct Execution {
  OperatorPtr bound_plan;
  Result result;
};
// From text to rows: parses, binds, optimizes and runs.
absl::StatusOr<Execution> Execute(Session& session, const TpchQuery& query);

}  // namespace qe::tools::bench
