#include "tools/bench/promql_checks.h"

#include "fmt/core.h"

#include "tools/bench/failure.h"
#include "tools/bench/report.h"

namespace qe::tools::bench {

Query Prepare(Session& session, const Panel& panel) {
  return *Require(session.BindOrApply({panel.name, panel.query}));
}

Response Respond(Session& session, const Query& query, Engine engine) {
  Response response{Require(session.Run(query, {.engine = engine}))};
  Require(session.Write(response.result, ResultFormat::kJson,
                        [&](std::string_view text) { response.json += text; }));
  return response;
}

std::string RequestFor(const Panel& panel, const promql::RequestTimes& times) {
  return fmt::format("{} {} {} {}\n", times.start / 1000, times.end / 1000, times.step / 1000,
                     panel.query);
}

bool CheckPanels(std::span<const Panel> panels, const promql::RequestTimes& times, Session& session,
                 bool asks_oracle, std::deque<Peer>& peers) {
  std::vector<ReportRow> table = {{"Query", "Series", "Points", "1, 2, 8 threads"}};
  if (asks_oracle) table[0].emplace_back("Oracle");
  for (const Peer& peer : peers) table[0].push_back(peer.name());
  bool all_agree = true;
  for (const Panel& panel : panels) {
    const Query query = Prepare(session, panel);
    const Response response = Respond(session, query);
    const std::vector<TimeSeries>& series = response.result.promql->series;
    size_t points = 0;
    for (const TimeSeries& one : series) points += one.times.size();
    ReportRow row = {panel.name, std::to_string(series.size()), std::to_string(points)};
    const auto differs = [&](const std::string& other, const std::string& how) {
      fmt::print(stderr, "qe-bench: {} differs from {}: {}\n", panel.name, other, how);
      all_agree = false;
      return std::string("DIFFERS");
    };

    row.emplace_back("same");
    for (const size_t threads : {1, 2, 8}) {
      Session other({.threads = threads});  // A query brings its series along.
      if (Respond(other, query).json != response.json)
        row.back() = differs("itself", "other bytes at " + Counted(threads, "thread"));
    }
    if (asks_oracle) {
      const bool is_same = Respond(session, query, Engine::kInterpreted).json == response.json;
      row.push_back(is_same ? "same" : differs("the oracle", "other bytes"));
    }
    for (Peer& peer : peers) {
      const std::string verdict = peer.Judge(RequestFor(panel, times) + response.json);
      row.push_back(verdict.starts_with("within ") ? verdict : differs(peer.name(), verdict));
    }
    table.push_back(std::move(row));
  }
  PrintTable(table);
  return all_agree;
}

}  // namespace qe::tools::bench
