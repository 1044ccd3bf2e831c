#include "tools/bench/promql_checks.h"

#include "fmt/core.h"

#include "tools/bench/failure.h"
#include "tools/bench/report.h"

namespace qe::tools::bench {
namespace {

struct Response {
  Result result;
  std::string json;
};

Response Respond(Session& session, const Query& query, Engine engine = Engine::kAuto) {
  Response response{Require(session.Run(query, {.engine = engine}))};
  Require(session.Write(response.result, ResultFormat::kJson,
                        [&](std::string_view text) { response.json += text; }));
  return response;
}

}  // namespace

std::string RequestFor(const Panel& panel, const promql::RequestTimes& times) {
  return fmt::format("{} {} {} {}\n", times.start / 1000, times.end / 1000, times.step / 1000,
                     panel.query);
}

bool CheckPanels(std::span<const Panel> panels, const promql::RequestTimes& times, Session& session,
                 bool asks_oracle, Peer& qe_server, std::deque<Peer>& peers) {
  std::vector<ReportRow> table = {{"Query", "Series", "Points", "1, 2, 8 threads"}};
  if (asks_oracle) table[0].emplace_back("Oracle");
  std::vector<Peer*> servers = {&qe_server};
  for (Peer& peer : peers) servers.push_back(&peer);
  for (const Peer* server : servers) table[0].push_back(server->name());
  bool all_agree = true;
  for (const Panel& panel : panels) {
    const Query query = *Require(session.BindOrApply({panel.name, panel.query}));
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
    for (Peer* server : servers) {
      const std::string verdict = server->Judge(RequestFor(panel, times) + response.json);
      const bool agrees = verdict == "same" || verdict.starts_with("within ");
      row.push_back(agrees ? verdict : differs(server->name(), verdict));
    }
    table.push_back(std::move(row));
  }
  PrintTable(table);
  return all_agree;
}

}  // namespace qe::tools::bench
