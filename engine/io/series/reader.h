// Reads series from files and `load` blocks. docs/reference/series.md describes the formats.
#pragma once

#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"

#include "engine/base/note.h"
#include "engine/base/source.h"
#include "engine/base/thread_pool.h"
#include "engine/catalog/series_source.h"
#include "engine/io/series/samples.h"
#include "engine/storage/series.h"

namespace qe {

// Samples may come in any order, and twice if both agree. Every failure is an `input` or `limit`
// Error with its file, line and column, after which the loader is of no more use.
class SeriesLoader {
 public:
  // Starts from the series in `before`, and adds to them what is read.
  explicit SeriesLoader(const SeriesStorage& before);

  // Reads a file in any format, which it tells from the text, and returns the file's notes. A
  // scrape without any timestamp waits for Finish, where it gets the newest time of all that was
  // read, or 0.
  std::vector<Note> ReadFile(std::string_view name, std::string_view text, ThreadPool& pool,
                             const SeriesOptions& options = {});
  // One `load STEP` or `load_with_nhcb STEP` statement: that line and its series lines.
  void ReadLoadBlock(const Source& block);
  void Add(TimeSeries series);

  SeriesSetPtr Finish() &&;

 private:
  struct WaitingScrape {
    std::string name;
    std::string text;
    SeriesOptions options;
  };

  void ReadWaitingScrapes();
  // Adds what `read` gives, and throws the first SeriesFault in its text.
  void Load(ThreadPool& pool, absl::FunctionRef<void(std::vector<ReadSeries>&)> read);
  size_t IndexOf(const Labels& labels);
  void TakeAllButSamples(ReadSeries& part, size_t index);

  std::vector<TimeSeries> series_;
  absl::flat_hash_map<Labels, size_t> indexes_;
  // For the index of a series, the start times of its samples, by their times.
  std::map<size_t, std::map<int64_t, int64_t>> start_times_;
  std::vector<WaitingScrape> waiting_;
};

}  // namespace qe
