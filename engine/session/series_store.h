// A session's series. Files are read, and folders opened, when a statement first needs them.
#pragma once

#include <string>
#include <vector>

#include "engine/base/note.h"
#include "engine/base/thread_pool.h"
#include "engine/io/tsdb/folder.h"
#include "engine/plan/text/reader.h"
#include "engine/storage/series.h"

namespace qe {

struct OpenedSeries {
  SeriesStoragePtr set = std::make_shared<const SeriesSet>();
  // The files that hold exactly these series, if there are such files and they can be read again.
  std::vector<SeriesSource> paths;
  // What `set` is made of: all that came from text, and the stores that are read on demand.
  SeriesSetPtr in_memory = std::make_shared<const SeriesSet>();
  std::vector<SeriesStoragePtr> on_demand;
};

// A call that fails leaves the store unchanged.
class SeriesStore {
 public:
  SeriesStore(ThreadPool& pool, bool reads_any_file, NoteHandler on_note,
              const tsdb::FolderOptions& folder_options = {})
      : pool_(pool),
        reads_any_file_(reads_any_file),
        on_note_(std::move(on_note)),
        folder_options_(folder_options) {}

  // Its path names a file, a folder that Prometheus wrote, or a glob of either.
  void AddFile(SeriesSource file) { unread_.push_back(std::move(file)); }
  void Load(const Source& block);
  void Clear();
  void Replace(SeriesStoragePtr series);

  const OpenedSeries& Open();
  // The same, with whatever Prometheus has written to the folders since they were opened.
  const OpenedSeries& Reopen();
  // The session's own series, if it has any, replace the header's.
  const OpenedSeries& OpenFromHeader(const SeriesInHeader& header);

 private:
  OpenedSeries With(const OpenedSeries& before, const SeriesInHeader& more) const;

  ThreadPool& pool_;
  bool reads_any_file_;  // If false, only added files are read.
  NoteHandler on_note_;
  tsdb::FolderOptions folder_options_;
  std::vector<SeriesSource> unread_;
  OpenedSeries own_;
  // Kept from the last plan, since the next one in a pipe has the same files.
  OpenedSeries of_header_;
};

}  // namespace qe
