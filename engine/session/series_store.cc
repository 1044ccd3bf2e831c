#include "engine/session/series_store.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/io/files/file.h"
#include "engine/io/series/reader.h"

namespace qe {

OpenedSeries SeriesStore::With(const OpenedSeries& before, const SeriesInHeader& more) const {
  SeriesLoader loader(*before.set);
  for (const auto& [path, options] : more.paths) {
    InputFile file(path);
    for (const Note& note : loader.ReadFile(file.name(), file.ReadAll(), pool_, options))
      on_note_(note);
  }
  for (const TimeSeries& series : more.series) loader.Add(series);
  OpenedSeries opened{std::move(loader).Finish()};
  if ((before.set->schema()->series == 0 || !before.paths.empty()) && more.series.empty() &&
      std::ranges::all_of(more.paths, CanBeReadAgain, &SeriesSource::path)) {
    opened.paths = before.paths;
    opened.paths.insert(opened.paths.end(), more.paths.begin(), more.paths.end());
  }
  return opened;
}

void SeriesStore::Load(const Source& block) {
  SeriesLoader loader(*Open().set);
  loader.ReadLoadBlock(block);
  own_ = {std::move(loader).Finish()};
}

void SeriesStore::Clear() {
  unread_.clear();
  own_ = {};
}

void SeriesStore::Replace(SeriesStoragePtr series) {
  unread_.clear();
  own_ = {std::move(series)};
}

const OpenedSeries& SeriesStore::Open() {
  if (!unread_.empty()) own_ = With(own_, {unread_});
  unread_.clear();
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
