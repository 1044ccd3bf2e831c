// qe-rules: tests and backtests of Prometheus's rules.
#include <string_view>

#include "engine/base/text.h"
#include "tools/rules/commands.h"
#include "tools/shared/command_line.h"

int main(int argc, char** argv) {
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (command == "test") return qe::alerting::TestCommand(argc - 1, argv + 1);
  if (command == "backtest") return qe::alerting::BacktestCommand(argc - 1, argv + 1);
  qe::tools::CommandLine command_line(
      "qe-rules", "Tests Prometheus's alerting and recording rules.",
      "  qe-rules test alerts_test.yml\n"
      "  qe-rules backtest --series /var/lib/prometheus alerts.yml");
  command_line.AddOption(
      "COMMAND", "...", "test or backtest; each takes --help", [](const std::string& name) {
        throw qe::tools::UsageError{qe::QuoteBriefly(name) + " is neither test nor backtest"};
      });
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return *status;
  return command_line.RefuseUsage("give a command: test or backtest");
}
