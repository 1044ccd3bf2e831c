// qe-bench files: what a user waits for after one command on files, beside DuckDB.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "engine/base/text.h"
#include "engine/types/value_text.h"
#include "tools/bench/answer.h"
#include "tools/bench/commands.h"
#include "tools/bench/event_log.h"
#include "tools/bench/failure.h"
#include "tools/bench/file_workloads.h"
#include "tools/bench/report.h"
#include "tools/bench/side_by_side.h"
#include "tools/bench/timing.h"
#include "tools/bench/workload.h"
#include "tools/shared/budget_flags.h"

namespace qe::tools::bench {
namespace {

struct CommandRun {
  std::string csv;
  double milliseconds;
  double peak_mebibytes;
};

// A limit of 0 leaves the default.
CommandRun RunCommand(const FileQuery& query, size_t threads, size_t memory_limit) {
  const std::filesystem::path tools = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  std::vector<std::string> command = {tools / "qe-run",        "--format", "csv",    "--threads",
                                      std::to_string(threads), "-c",       query.sql};
  if (memory_limit > 0)
    command.insert(command.end(), {"--memory-limit", std::to_string(memory_limit)});
  for (const std::filesystem::path& file : query.files)
    command.insert(command.end(),
                   {"--table", fmt::format("{}={}", file.stem().string(), file.string())});
  CommandRun run;
  ChildProcess::Ending ending{};
  run.milliseconds = Milliseconds([&] {
    ChildProcess child(command);
    std::array<char, 1 << 16> bytes;
    while (const size_t count = std::fread(bytes.data(), 1, bytes.size(), child.output()))
      run.csv.append(bytes.data(), count);
    ending = child.Wait();
  });
  if (!ending.succeeded) throw Failure{fmt::format("qe-bench: {} failed", query.name)};
  run.peak_mebibytes = static_cast<double>(ending.peak_bytes) / (1 << 20);
  return run;
}

// The output has no types, so cells whose texts differ are compared as DOUBLEs. Every workload's
// order of rows is the same on all engines.
std::optional<std::string> DifferenceFromPeer(const std::string& csv, const Answer& theirs) {
  const Answer ours = ParseAnswer("qe-run", csv, ',');
  if (ours.rows.size() != theirs.rows.size() || ours.columns != theirs.columns)
    return fmt::format("qe has {} of {}", Counted(ours.rows.size(), "row"),
                       Counted(ours.columns, "column"));
  for (size_t row = 0; row < ours.rows.size(); ++row) {
    for (size_t i = 0; i < ours.columns; ++i) {
      const std::optional<std::string>& one = ours.rows[row][i];
      if (one == theirs.rows[row][i]) continue;
      const std::optional<double> number = ParseDouble(one.value_or(""));
      if (number && CellAgrees(Value::Double(*number), kDouble, theirs.rows[row][i], 0)) continue;
      return fmt::format("row {}, column {}: qe has {}", row + 1, i + 1,
                         QuoteBriefly(one.value_or("NULL")));
    }
  }
  return std::nullopt;
}

class FileBenchmark {
 public:
  FileBenchmark(const Workload& workload, size_t memory_limit)
      : workload_(workload), memory_limit_(memory_limit), peers_(workload.StartPeers()) {}

  void Run(const std::vector<FileQuery>& queries) {
    std::vector<ReportRow> table = {{"Query", "qe", "Peak MiB"}};
    std::string engines = DescribeBuildAndMachine();
    for (Peer& peer : peers_) {
      engines += fmt::format("; {} {}", peer.name(), peer.Version());
      table[0].insert(table[0].end(), {peer.name(), "qe/" + peer.name()});
    }
    std::vector<std::vector<double>> by_engine(1 + peers_.size());
    double highest_peak = 0;
    for (const FileQuery& query : queries) {
      Check(query);
      if (workload_.runs == 0) continue;
      double peak = 0;
      const Times medians = MedianTimes(query, peak);
      table.push_back(RowOf(query.name, medians, Figure(peak)));
      highest_peak = std::max(highest_peak, peak);
      for (size_t i = 0; i < medians.size(); ++i) by_engine[i].push_back(medians[i]);
    }
    fmt::print("The answers agree.\n");
    if (workload_.runs == 0) return;
    Times means;
    Times totals;
    for (const std::vector<double>& times : by_engine) {
      means.push_back(GeometricMean(times));
      totals.push_back(std::reduce(times.begin(), times.end()));
    }
    table.push_back(RowOf(fmt::format("Geometric mean of {}", queries.size()), means, ""));
    table.push_back(RowOf("Total, and the highest peak", totals, Figure(highest_peak)));
    fmt::print("\n{}.\nMilliseconds, start-up included for qe: medians of {}.\n", engines,
               Counted(workload_.runs, "alternating run"));
    PrintTable(table);
  }

 private:
  static ReportRow RowOf(const std::string& label, const Times& times, const std::string& peak) {
    ReportRow row = {label, Figure(times[0]), peak};
    for (size_t i = 1; i < times.size(); ++i)
      row.insert(row.end(), {Figure(times[i]), Figure(times[0] / times[i])});
    return row;
  }

  // It runs without the limit. Each timed run must then give the same bytes.
  void Check(const FileQuery& query) {
    expected_ = RunCommand(query, workload_.threads, 0).csv;
    for (Peer& peer : peers_) {
      peer.Connect(0, query.files);
      if (const auto difference = DifferenceFromPeer(expected_, peer.AnswerTo(query.sql)))
        throw Failure{
            fmt::format("qe-bench: {} differs from {}: {}", query.name, peer.name(), *difference),
            kMismatch};
    }
  }

  Times MedianTimes(const FileQuery& query, double& peak) {
    std::vector<std::vector<double>> samples(1 + peers_.size());
    for (size_t turn = 0; turn < workload_.runs; ++turn) {
      const CommandRun run = RunCommand(query, workload_.threads, memory_limit_);
      if (run.csv != expected_)
        throw Failure{fmt::format("qe-bench: {} gave other bytes the next time", query.name),
                      kMismatch};
      samples[0].push_back(run.milliseconds);
      peak = std::max(peak, run.peak_mebibytes);
      for (size_t i = 0; i < peers_.size(); ++i) {
        peers_[i].Connect(memory_limit_, query.files);
        samples[i + 1].push_back(peers_[i].Time(query.sql));
      }
    }
    Times medians(samples.size());
    std::ranges::transform(samples, medians.begin(), Median);
    return medians;
  }

  const Workload& workload_;
  size_t memory_limit_;
  std::deque<Peer> peers_;
  std::string expected_;
};

}  // namespace

int BenchFiles(int argc, char** argv) {
  CommandLine command_line(
      "qe-bench files",
      "Times qe-run on files, a new process for each query, beside DuckDB, after checking that the "
      "answers agree.",
      "  ci/peers 1\n  qe-bench files\n  qe-bench files --workload csv\n"
      "  qe-bench files --workload json\n"
      "  ci/peers parquet 10\n  qe-bench files --scale 10 --memory-limit 1GB --runs 1");
  Workload workload{.only_peer = "duckdb"};
  FileWorkload kind = FileWorkload::kTpch;
  size_t memory_limit = 0;
  command_line.AddChoice(
      "--workload",
      "TPC-H from Parquet, lineitem.csv, operators that hold all of lineitem, or "
      "nested JSON Lines",
      {"tpch", "csv", "large", "json"}, kind);
  command_line.AddOption("--memory-limit", "SIZE", "For both engines",
                         [&](const std::string& text) { memory_limit = ParseSize(text); });
  command_line.AddFlag("--no-peers", "Run qe alone", workload.no_peers);
  if (const std::optional<int> status = workload.Parse(command_line, argc, argv)) return *status;
  const bool is_json = kind == FileWorkload::kJson;
  if (workload.data.rows > 0 && !is_json)
    return command_line.RefuseUsage("give --scale or --data, not --rows");
  if (is_json && workload.data.scale.value_or("1") != "1")
    return command_line.RefuseUsage("give --rows or --data, not --scale");
  std::filesystem::path data;
  std::string subject = workload.data.Describe();
  if (is_json && !workload.data.folder) {
    const size_t events = workload.data.rows > 0 ? workload.data.rows : kDefaultEvents;
    data = workload.peers_folder / fmt::format("events-{}", events);
    subject = "A log of " + Counted(events, "event");
    WriteEventLog(data, events);
  } else {
    data = workload.data.Find(workload.peers_folder, /*is_parquet=*/kind != FileWorkload::kCsv);
  }
  const std::vector<FileQuery> queries = FileQueriesOf(kind, data, workload.queries);
  fmt::print("{} on {}, from {} files{}.\n", subject, Counted(workload.threads, "thread"),
             is_json                      ? "JSON"
             : kind == FileWorkload::kCsv ? "CSV"
                                          : "Parquet",
             memory_limit == 0 ? "" : ", within " + FormatBytes(memory_limit));
  FileBenchmark(workload, memory_limit).Run(queries);
  return kSuccess;
}

}  // namespace qe::tools::bench
