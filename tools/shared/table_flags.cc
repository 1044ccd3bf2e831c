#include "tools/shared/table_flags.h"

#include <algorithm>

namespace qe::tools {

void TableFlags::AddTo(CommandLine& command_line) {
  command_line.AddOption("--table", "NAME=PATH", "A CSV file as a table; repeatable",
                         [this](const std::string& text) {
                           const size_t equals = text.find('=');
                           if (equals == 0 || equals >= text.size() - 1)
                             throw UsageError{"expected NAME=PATH"};
                           files_.emplace_back(text.substr(0, equals), text.substr(equals + 1));
                         });
  command_line.AddOption("--data", "DIR",
                         "Each CSV file in DIR as a table, typed by DIR/schema.sql if it exists",
                         [this](const std::string& path) { directories_.push_back(path); });
  command_line.AddOption("--series", "PATH",
                         "A file of series, which SQL sees as the table samples; repeatable",
                         [this](const std::string& path) { series_.push_back(path); });
}

absl::Status TableFlags::AddTo(Session& session) const {
  for (const std::string& directory : directories_) {
    if (absl::Status status = session.AddDirectory(directory); !status.ok()) return status;
  }
  for (const auto& [name, path] : files_) session.AddFile(name, path);
  for (const std::string& path : series_) session.AddSeries(path);
  return absl::OkStatus();
}

bool TableFlags::ReadsStandardInput() const {
  return std::ranges::count(series_, "-") > 0 ||
         std::ranges::any_of(files_, [](const auto& table) { return table.second == "-"; });
}

}  // namespace qe::tools
