#include "tools/bench/tpch_checks.h"

#include <algorithm>

#include "fmt/core.h"

#include "tools/bench/failure.h"
#include "tools/bench/report.h"

namespace qe::tools::bench {
namespace {

using Executions = std::vector<absl::StatusOr<Execution>>;
using Difference = std::optional<std::string>;

std::vector<Difference> FindThreadDifferences(const std::vector<TpchQuery>& queries,
                                              const Executions& executions,
                                              const std::filesystem::path& data,
                                              size_t threads_done) {
  std::vector<Difference> differences(queries.size());
  for (const size_t threads : {1, 2, 8}) {
    if (threads == threads_done) continue;
    // A new session reads the files again, so loading is checked too.
    Session session({.threads = threads});
    Require(session.AddDirectory(data));
    for (size_t i = 0; i < queries.size(); ++i) {
      if (!executions[i].ok()) continue;
      const absl::StatusOr<Execution> again = Execute(session, queries[i]);
      if (again.ok() && Checksum(again->result) == Checksum(executions[i]->result)) continue;
      differences[i] =
          fmt::format("at {}: {}", Counted(threads, "thread"),
                      again.ok() ? "other bytes" : std::string(again.status().message()));
    }
  }
  return differences;
}

}  // namespace

CheckedQueries CheckAnswers(const std::vector<TpchQuery>& queries,
                            const std::filesystem::path& data, Session& session,
                            size_t session_threads, std::deque<Peer>& peers) {
  Executions executions;
  for (const TpchQuery& query : queries) executions.push_back(Execute(session, query));
  const std::vector<Difference> thread_differences =
      FindThreadDifferences(queries, executions, data, session_threads);

  CheckedQueries checked;
  std::vector<ReportRow> table = {{"Query", "Rows", "1, 2, 8 threads", "Reference"}};
  for (const Peer& peer : peers) table[0].push_back(peer.name());
  for (size_t i = 0; i < queries.size(); ++i) {
    const TpchQuery& query = queries[i];
    if (const absl::Status& status = executions[i].status(); !status.ok()) {
      const bool unsupported = absl::IsUnimplemented(status);
      const std::string diagnostic(status.message());
      fmt::print(stderr, "{}\n",
                 unsupported ? diagnostic.substr(0, diagnostic.find('\n')) : diagnostic);
      if (!unsupported) checked.exit_status = std::max(checked.exit_status, ExitStatusOf(status));
      table.push_back({query.name, unsupported ? "unsupported" : "FAILED"});
      continue;
    }
    const Execution& execution = *executions[i];
    const auto verdict = [&](const std::string& other, const Difference& difference) {
      if (!difference) return "same";
      fmt::print(stderr, "qe-bench: {} differs from {}: {}\n", query.name, other, *difference);
      checked.exit_status = kMismatch;
      return "DIFFERS";
    };
    const auto compare = [&](const std::string& other, const Answer& answer) {
      return verdict(other, FindDifference(*execution.bound_plan, execution.result, answer));
    };
    table.push_back({query.name, std::to_string(execution.result.rows()),
                     verdict("itself", thread_differences[i]),
                     query.reference ? compare("the reference", *query.reference) : "none"});
    for (Peer& peer : peers)
      table.back().emplace_back(compare(peer.name(), peer.AnswerTo(query.text)));
    checked.answered.push_back(query);
  }
  PrintTable(table);
  return checked;
}

}  // namespace qe::tools::bench
