#include "tools/bench/report.h"

#include <algorithm>
#include <fstream>
#include <thread>

#include "fmt/core.h"

#include "engine/base/text.h"

namespace qe::tools::bench {
namespace {

std::string ProcessorName() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) return std::string(Trim(line.substr(line.find(':') + 1)));
  }
  return "an unnamed processor";
}

}  // namespace

void PrintTable(const std::vector<ReportRow>& rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const ReportRow& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  fmt::print("\n");
  for (const ReportRow& row : rows) {
    fmt::print("| {:<{}} |", row[0], widths[0]);
    for (size_t i = 1; i < widths.size(); ++i)
      fmt::print(" {:>{}} |", i < row.size() ? row[i] : "", widths[i]);
    fmt::print("\n");
    if (&row != &rows.front()) continue;
    for (size_t i = 0; i < widths.size(); ++i)
      fmt::print("|{}{}", std::string(widths[i] + 1, '-'), i == 0 ? '-' : ':');
    fmt::print("|\n");
  }
}

std::string Figure(double number) { return fmt::format("{:.{}f}", number, number < 10 ? 2 : 1); }

std::string Counted(size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string DescribeBuildAndMachine() {
  return fmt::format("qe {} ({} build) on {}, {}", QE_VERSION, QE_BUILD_TYPE, ProcessorName(),
                     Counted(std::thread::hardware_concurrency(), "core"));
}

}  // namespace qe::tools::bench
