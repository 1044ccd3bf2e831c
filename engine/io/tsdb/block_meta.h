// A block's meta.json.
#pragma once

#include <string>
#include <vector>

#include "engine/storage/series_storage.h"

namespace qe::tsdb {

struct BlockMeta {
  // Throws an `input` error.
  static BlockMeta Read(const std::string& path);

  TimeSpan bounds;
  std::vector<std::string> parents;  // The names of the blocks that this one has replaced.
  bool is_deletable = false;         // A compaction found no sample left in it.
  // Whether it took over all that the log had up to its end. One of late samples has not.
  bool succeeds_log = true;
};

}  // namespace qe::tsdb
