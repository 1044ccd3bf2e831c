// Keeps the samples that selectors have decoded, so that a dashboard's next query need not.
//
// An entry serves the same matchers at any times within those that it is complete for. The entry
// that was used longest ago goes first when the cache is full, and the accountant may take any.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/io/tsdb/selection.h"

namespace qe::tsdb {

// It is thread-safe.
class SelectionCache {
 public:
  using Decoded = std::shared_ptr<const DecodedSeries>;

  explicit SelectionCache(size_t most_bytes) : most_bytes_(most_bytes) {}

  // Returns null if it has no such entry.
  Decoded Find(std::span<const promql::Matcher> matchers, TimeSpan span);
  void Add(std::span<const promql::Matcher> matchers, TimeSpan complete, Decoded decoded);
  // Takes over the entries of `earlier`, whose samples still hold before `changed_from`.
  void Inherit(SelectionCache& earlier, int64_t changed_from);

 private:
  class Slot;

  struct Entry {
    std::vector<promql::Matcher> matchers;
    TimeSpan complete;
    size_t bytes;
    std::shared_ptr<Slot> slot;
  };

  const size_t most_bytes_;
  std::mutex mutex_;
  std::list<Entry> entries_;  // The one that was used last is first.
};

}  // namespace qe::tsdb
