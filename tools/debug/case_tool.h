// What qe-reduce and qe-bisect share: a case that comes from a seed or from a script.
#pragma once

#include "fuzz/reduce/failure.h"
#include "tools/debug/seed_flags.h"
#include "tools/shared/promql_flags.h"
#include "tools/shared/table_flags.h"

namespace qe::tools {

class CaseTool {
 public:
  CaseTool(const std::string& program, const std::string& summary, const std::string& examples);

  CommandLine& command_line() { return command_line_; }
  const OptimizerOptions& options() const { return options_; }

  // Parses the options, reads the case, and returns what `work` does, or the status for its error.
  int Run(int argc, char** argv, const std::function<int()>& work);

  // These are for `work`.
  const std::string& file() const { return file_; }
  const std::string& script() const { return script_; }
  const fuzz::Dialect& dialect() const { return dialect_; }
  bool has_table_flags() const { return !tables_.empty(); }
  fuzz::FailureFinder Finder() const;
  std::optional<fuzz::Failure> FindFailure(fuzz::FailureFinder& finder) const;
  // What only qe-fuzz checks: that a seed's partitions add up, and that its plans read back.
  std::optional<std::string> FindFrontEndMismatch(Verifier& verifier) const;

 private:
  std::optional<int> CheckUsage();
  void ReadCase();

  std::string program_;
  CommandLine command_line_;
  TableFlags tables_;
  PromqlFlags promql_;
  fuzz::Dialect dialect_;
  OptimizerOptions options_;
  std::optional<size_t> seed_;
  size_t query_ = kAllQueries;
  std::optional<std::string> path_;
  std::optional<std::string> text_;
  std::string file_;
  std::string script_;
};

}  // namespace qe::tools
