// --table, --data, --file-option, --series and --series-option.
#pragma once

#include "engine/session/session.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

class TableFlags {
 public:
  void AddTo(CommandLine& command_line);
  // Only --series and --series-option.
  void AddSeriesFlagsTo(CommandLine& command_line);
  absl::Status AddTo(Session& session) const;
  std::vector<SeriesSource> SeriesSources() const;
  // Call this after parsing. Returns what is wrong with the combination of flags, if anything is.
  std::optional<std::string> Problem() const;
  bool ReadsStandardInput() const;
  bool empty() const { return directories_.empty() && files_.empty() && series_.empty(); }

 private:
  struct SeriesSetting {
    std::string path;  // Empty for every file.
    std::string name;
    std::string value;
  };

  void AddFileOption(std::string_view text);
  void AddSeriesOption(const std::string& text);

  std::vector<std::string> directories_;
  std::vector<std::pair<std::string, std::string>> files_;  // Name and path.
  std::map<std::string, FileOptions> file_options_;         // By table; "" is for all.
  std::vector<std::string> series_;
  std::vector<SeriesSetting> series_settings_;  // Those for every file come first.
};

}  // namespace qe::tools
