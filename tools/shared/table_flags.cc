#include "tools/shared/table_flags.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe::tools {
namespace {

UsageError UsageErrorOf(const Error& error) {
  const std::string diagnostic = error.Diagnostic();
  return {diagnostic.substr(diagnostic.find(": ") + 2)};
}

}  // namespace

void TableFlags::AddTo(CommandLine& command_line) {
  command_line.AddOption("--table", "NAME=PATH", "A file, folder or glob as a table; repeatable",
                         [this](const std::string& text) {
                           const size_t equals = text.find('=');
                           if (equals == 0 || equals >= text.size() - 1)
                             throw UsageError{"expected NAME=PATH"};
                           files_.emplace_back(text.substr(0, equals), text.substr(equals + 1));
                         });
  command_line.AddOption("--data", "DIR",
                         "Each data file or folder in DIR as a table, typed by any DIR/schema.sql",
                         [this](const std::string& path) { directories_.push_back(path); });
  command_line.AddOption("--file-option", "[TABLE.]NAME=VALUE",
                         "How to read files, as in delimiter=';' or sales.skip=2; repeatable",
                         [this](const std::string& text) { AddFileOption(text); });
  AddSeriesFlagsTo(command_line);
}

void TableFlags::AddSeriesFlagsTo(CommandLine& command_line) {
  command_line.AddOption("--series", "PATH",
                         "A file of series, a folder of Prometheus's, or a glob; repeatable",
                         [this](const std::string& path) { series_.push_back(path); });
  command_line.AddOption("--series-option", "[PATH:]NAME=VALUE",
                         "How to read series, as in time_unit=s or stale_markers=false; repeatable",
                         [this](const std::string& text) { AddSeriesOption(text); });
}

void TableFlags::AddFileOption(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) throw UsageError{"expected NAME=VALUE"};
  const size_t name = text.rfind('.', equals) + 1;  // npos wraps to 0.
  try {
    file_options_[Lowercase(text.substr(0, name > 0 ? name - 1 : 0))].Set(
        text.substr(name, equals - name), text.substr(equals + 1));
  } catch (const Error& error) {
    throw UsageErrorOf(error);
  }
}

void TableFlags::AddSeriesOption(const std::string& text) {
  const size_t equals = text.rfind('=');
  if (equals == std::string::npos) throw UsageError{"expected NAME=VALUE"};
  const size_t name = text.rfind(':', equals) + 1;  // npos wraps to 0.
  const SeriesSetting setting{text.substr(0, name > 0 ? name - 1 : 0),
                              text.substr(name, equals - name), text.substr(equals + 1)};
  try {
    SeriesOptions().Set(setting.name, setting.value);
  } catch (const Error& error) {
    throw UsageErrorOf(error);
  }
  const auto is_later = [&](const SeriesSetting& other) {
    return setting.path.empty() && !other.path.empty();
  };
  series_settings_.insert(std::ranges::find_if(series_settings_, is_later), setting);
}

std::optional<std::string> TableFlags::Problem() const {
  for (const SeriesSetting& setting : series_settings_) {
    if (series_.empty()) return "--series-option needs --series";
    if (!setting.path.empty() && std::ranges::count(series_, setting.path) == 0)
      return fmt::format("--series-option names {}, but no --series does",
                         QuoteBriefly(setting.path));
  }
  return std::nullopt;
}

absl::Status TableFlags::AddTo(Session& session) const {
  for (const auto& [table, options] : file_options_) session.SetFileDefaults(table, options);
  for (const std::string& directory : directories_) {
    if (absl::Status status = session.AddDirectory(directory); !status.ok()) return status;
  }
  for (const auto& [name, path] : files_) session.AddFile(name, path);
  for (const auto& [path, options] : SeriesSources()) session.AddSeries(path, options);
  return absl::OkStatus();
}

std::vector<SeriesSource> TableFlags::SeriesSources() const {
  std::vector<SeriesSource> sources;
  for (const std::string& path : series_) {
    SeriesOptions options;
    for (const SeriesSetting& setting : series_settings_) {
      if (setting.path.empty() || setting.path == path) options.Set(setting.name, setting.value);
    }
    sources.push_back({path, options});
  }
  return sources;
}

bool TableFlags::ReadsStandardInput() const {
  return std::ranges::count(series_, "-") > 0 ||
         std::ranges::any_of(files_, [](const auto& table) { return table.second == "-"; });
}

}  // namespace qe::tools
