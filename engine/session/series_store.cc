#include "engine/session/series_store.h"

#include "engine/base/error.h"
#include "engine/io/files/file.h"
#include "engine/io/files/glob.h"
#include "engine/io/series/reader.h"
#include "engine/session/merged_series.h"

namespace qe {
namespace {

OpenedSeries SeriesMadeOf(SeriesSetPtr in_memory, std::vector<SeriesStoragePtr> on_demand,
                          std::vector<SeriesSource> paths = {}) {
  std::vector<SeriesStoragePtr> parts = on_demand;
  if (parts.empty() || in_memory->schema()->series > 0) parts.push_back(in_memory);
  return {MergeSeries(std::move(parts)), std::move(paths), std::move(in_memory),
          std::move(on_demand)};
}

}  // namespace

OpenedSeries SeriesStore::With(const OpenedSeries& before, const SeriesInHeader& more) const {
  SeriesLoader loader(*before.in_memory);
  std::vector<SeriesStoragePtr> on_demand = before.on_demand;
  bool is_all_in_paths =
      (before.set->schema()->series == 0 || !before.paths.empty()) && more.series.empty();
  for (const auto& [pattern, options] : more.paths) {
    for (const std::string& path : FilesAndFoldersOf(pattern)) {
      if (IsFolder(path)) {
        on_demand.push_back(tsdb::Folder::Open(path, folder_options_, on_note_));
        continue;
      }
      InputFile file(path);
      for (const Note& note : loader.ReadFile(file.name(), file.ReadAll(), pool_, options))
        on_note_(note);
      is_all_in_paths = is_all_in_paths && CanBeReadAgain(path);
    }
  }
  for (const TimeSeries& series : more.series) loader.Add(series);
  OpenedSeries opened = SeriesMadeOf(std::move(loader).Finish(), std::move(on_demand));
  if (is_all_in_paths) {
    opened.paths = before.paths;
    opened.paths.insert(opened.paths.end(), more.paths.begin(), more.paths.end());
  }
  return opened;
}

void SeriesStore::Load(const Source& block) {
  SeriesLoader loader(*Open().in_memory);
  loader.ReadLoadBlock(block);
  own_ = SeriesMadeOf(std::move(loader).Finish(), own_.on_demand);
}

void SeriesStore::Clear() {
  unread_.clear();
  own_ = {};
}

void SeriesStore::Replace(SeriesStoragePtr series) {
  unread_.clear();
  SeriesSetPtr in_memory = std::dynamic_pointer_cast<const SeriesSet>(series);
  own_ = in_memory != nullptr
             ? SeriesMadeOf(std::move(in_memory), {})
             : SeriesMadeOf(std::make_shared<const SeriesSet>(), {std::move(series)});
}

const OpenedSeries& SeriesStore::Open() {
  if (!unread_.empty()) own_ = With(own_, {unread_});
  unread_.clear();
  return own_;
}

const OpenedSeries& SeriesStore::Reopen() {
  std::vector<SeriesStoragePtr> on_demand = Open().on_demand;
  for (SeriesStoragePtr& part : on_demand) {
    const auto* folder = dynamic_cast<const tsdb::Folder*>(part.get());
    if (tsdb::FolderPtr now = folder != nullptr ? folder->Reopened() : nullptr) part = now;
  }
  if (on_demand != own_.on_demand)
    own_ = SeriesMadeOf(own_.in_memory, std::move(on_demand), own_.paths);
  return own_;
}

const OpenedSeries& SeriesStore::OpenFromHeader(const SeriesInHeader& header) {
  if (Open().set->schema()->series != 0 || !own_.paths.empty()) return own_;
  if (!reads_any_file_ && !header.paths.empty())
    Fail(ErrorCategory::kInput, std::nullopt, "this session may not read '{}'",
         header.paths[0].path);
  if (header.paths.empty() || header.paths != of_header_.paths || !header.series.empty())
    of_header_ = With({}, header);
  return of_header_;
}

}  // namespace qe
