// --table, --data, --file-option and --series.
#pragma once

#include "engine/session/session.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

class TableFlags {
 public:
  void AddTo(CommandLine& command_line);
  absl::Status AddTo(Session& session) const;
  bool ReadsStandardInput() const;
  bool empty() const { return directories_.empty() && files_.empty() && series_.empty(); }

 private:
  void AddFileOption(std::string_view text);

  std::vector<std::string> directories_;
  std::vector<std::pair<std::string, std::string>> files_;  // Name and path.
  std::map<std::string, FileOptions> file_options_;         // By table; "" is for all.
  std::vector<std::string> series_;
};

}  // namespace qe::tools
