#include "tools/prove/effort_flags.h"

#include "fmt/core.h"

namespace qe::tools {

void AddEffortFlags(CommandLine& command_line, prover::Effort& effort) {
  const auto add = [&](const std::string& name, std::string_view help, size_t most, size_t& value) {
    command_line.AddNumber(name, fmt::format("{}; default {}", help, value), 0, most, value);
  };
  add("--tries", "Small random databases, before the solver", UINT32_MAX, effort.tries);
  add("--seed", "For other random databases", SIZE_MAX, effort.seed);
  add("--max-rows", "The solver's last bound on a table's rows", 64, effort.most_rows);
  add("--steps", "The solver's budget for each question", UINT32_MAX, effort.solver_steps);
}

std::string RowsATable(size_t bound) {
  return fmt::format("{} row{} a table", bound, bound == 1 ? "" : "s");
}

}  // namespace qe::tools
