// The series of a Prometheus data folder, snapshot or block, as they were when it was opened.
//
// Older samples lie in blocks, which are mapped and read only as far as a query needs them. The
// last hours are only in the log, which is read at once and kept packed. A selector is answered in
// three steps, of which the cache can spare it the first two:
//
//   FindChunks   asks each block and the log for the chunks of the matching series in its times
//   DecodeAll    decodes those on all threads, and joins the parts of each series
//   Select       hands out the series, which keep their memory alive
//
// Nothing in the folder is written or locked, so Prometheus may be running.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"

#include "engine/base/note.h"
#include "engine/io/tsdb/bytes.h"
#include "engine/storage/series_storage.h"

namespace qe::tsdb {

struct FolderOptions {
  size_t cache_bytes = size_t{512} << 20;  // For decoded samples.
  Checksums checksums = Checksums::kVerified;
};

class Folder;
using FolderPtr = std::shared_ptr<const Folder>;

class Folder : public SeriesStorage {
 public:
  // These two throw an `input` error that names a file that they cannot read.
  static FolderPtr Open(const std::string& path, const FolderOptions& options,
                        const NoteHandler& on_note);
  // The folder as it is now, or null if nothing has changed. It reads only what is new.
  virtual FolderPtr Reopened() const = 0;

  // Visits the labels of this name, or all if it is empty, some of them repeatedly. It is quick,
  // since it takes those of every block, and of the log, whose times reach into `span`.
  virtual void ForEachLabel(std::string_view name, TimeSpan span,
                            absl::FunctionRef<void(Label)> visit) const = 0;
};

}  // namespace qe::tsdb
