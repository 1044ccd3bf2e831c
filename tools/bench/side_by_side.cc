#include "tools/bench/side_by_side.h"

#include <algorithm>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/bench/report.h"
#include "tools/bench/timing.h"
#include "tools/shared/command_line.h"

namespace qe::tools::bench {
namespace {

// The engines take turns, so that a change in the machine's speed falls on them all.
Times MedianTimes(const TimedQuery& query, Peer* qe_server, std::deque<Peer>& peers, size_t runs) {
  std::vector<std::vector<double>> samples(1 + peers.size());
  for (size_t run = 0; run < runs; ++run) {
    samples[0].push_back(qe_server != nullptr ? qe_server->Time(query.request)
                                              : Milliseconds(query.run));
    for (size_t i = 0; i < peers.size(); ++i)
      samples[i + 1].push_back(peers[i].Time(query.request));
  }
  Times medians(samples.size());
  std::ranges::transform(samples, medians.begin(), Median);
  return medians;
}

}  // namespace

void PrintSideBySide(const std::vector<TimedQuery>& queries, std::deque<Peer>& peers, size_t runs,
                     const Comparison& comparison) {
  const bool qe_first = comparison.ratio == Comparison::Ratio::kQeToPeer;
  std::vector<ReportRow> table = {{"Query", "qe"}};
  const auto add_row = [&](std::string label, const Times& times) {
    ReportRow& row = table.emplace_back(ReportRow{std::move(label), Figure(times[0])});
    for (size_t i = 1; i < times.size(); ++i) {
      row.push_back(Figure(times[i]));
      row.push_back(Figure(qe_first ? times[0] / times[i] : times[i] / times[0]));
    }
  };
  fmt::print("\n{}", DescribeBuildAndMachine());
  for (Peer& peer : peers) {
    fmt::print("; {} {}", peer.name(), peer.Version());
    table[0].push_back(peer.name());
    table[0].push_back(qe_first ? "qe/" + peer.name() : peer.name() + "/qe");
  }
  fmt::print(".\nMilliseconds, {} included: medians of {}. Loading ran once.\n",
             comparison.included, Counted(runs, peers.empty() ? "run" : "alternating run"));

  std::vector<std::vector<double>> by_engine(comparison.load.size());
  for (const TimedQuery& query : queries) {
    const Times medians = MedianTimes(query, comparison.qe_server, peers, runs);
    add_row(query.name, medians);
    for (size_t i = 0; i < medians.size(); ++i) by_engine[i].push_back(medians[i]);
  }
  if (!queries.empty()) {
    Times means(by_engine.size());
    std::ranges::transform(by_engine, means.begin(), GeometricMean);
    add_row(fmt::format("Geometric mean of {}", queries.size()), means);
  }
  add_row("Loading " + comparison.format, comparison.load);
  PrintTable(table);
}

std::vector<size_t> ParseQueryNumbers(const std::string& list) {
  std::vector<size_t> numbers;
  for (size_t begin = 0, end = 0; begin <= list.size(); begin = end + 1) {
    end = std::min(list.find(',', begin), list.size());
    const std::optional<size_t> number = ParseCount(list.substr(begin, end - begin));
    if (!number) throw UsageError{QuoteBriefly(list) + " is not a list of numbers, like 1,3,6"};
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace qe::tools::bench
