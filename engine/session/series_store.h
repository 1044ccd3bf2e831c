// A session's series. Files are read when a statement first needs them, and then kept.
#pragma once

#include <string>
#include <vector>

#include "engine/base/note.h"
#include "engine/base/thread_pool.h"
#include "engine/plan/text/reader.h"
#include "engine/storage/series.h"

namespace qe {

struct OpenedSeries {
  SeriesStoragePtr set = std::make_shared<const SeriesSet>();
  // The files that hold exactly these series, if there are such files and they can be read again.
  std::vector<SeriesSource> paths;
};

// A call that fails leaves the store unchanged.
class SeriesStore {
 public:
  SeriesStore(ThreadPool& pool, bool reads_any_file, NoteHandler on_note)
      : pool_(pool), reads_any_file_(reads_any_file), on_note_(std::move(on_note)) {}

  void AddFile(SeriesSource file) { unread_.push_back(std::move(file)); }
  void Load(const Source& block);
  void Clear();
  void Replace(SeriesStoragePtr series);

  const OpenedSeries& Open();
  // The session's own series, if it has any, replace the header's.
  const OpenedSeries& OpenFromHeader(const SeriesInHeader& header);

 private:
  OpenedSeries With(const OpenedSeries& before, const SeriesInHeader& more) const;

  ThreadPool& pool_;
  bool reads_any_file_;  // If false, only added files are read.
  NoteHandler on_note_;
  std::vector<SeriesSource> unread_;
  OpenedSeries own_;
  // Kept from the last plan, since the next one in a pipe has the same files.
  OpenedSeries of_header_;
};

}  // namespace qe
