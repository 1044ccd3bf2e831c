// A pipeline pushes morsels through a chain of operators, on all threads. They may come from
// several sources in turn, as under UNION ALL, and are numbered through. An operator that must see
// all its input first runs that input as a pipeline of its own.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <span>

#include "engine/base/watch.h"
#include "engine/vectorized/batch.h"
#include "engine/vectorized/execution.h"

namespace qe::vectorized {

// The rows [begin, end) of one part of a source.
struct Morsel {
  size_t part;
  size_t begin;
  size_t end;
};

class Pipeline {
 public:
  // A serial pipeline runs its morsels one after another, in order.
  explicit Pipeline(Execution& execution, bool serial = false)
      : execution_(execution), serial_(serial) {}

  Execution& execution() const { return execution_; }

  // Makes the morsels run in waves. After each, this thread calls `drain` while no other is at
  // work. It returns the bytes that the wave brought, by which the next one's size is chosen.
  void RunInWaves(std::function<size_t()> drain) { drain_ = std::move(drain); }

  // Runs `count` more morsels. If some fail, the earliest one's error is thrown, once all before it
  // are done.
  void RunMorsels(size_t count, absl::FunctionRef<void(const Task& task, size_t index)> run);

  // Cuts parts of the given sizes into morsels. It cuts none into pieces of under `least_rows`.
  std::vector<Morsel> Cut(std::span<const size_t> part_rows, size_t least_rows = 1) const;

  // Within a morsel, calls `push` for each batch of rows [begin, end), in an arena scope of its
  // own. Returns whether more rows are wanted.
  bool InBatches(const Task& task, size_t begin, size_t end,
                 absl::FunctionRef<bool(size_t begin, size_t count)> push) const;

  // Makes the batch of `count` rows from row `begin` of a part of the source, and pushes it.
  using PushRows =
      absl::FunctionRef<bool(const Task& task, size_t part, size_t begin, size_t count)>;
  // The three steps above, for a source that needs nothing done at the start of a morsel.
  void Run(std::span<const size_t> part_rows, PushRows push);
  // The same for rows [begin, end) of some pages. `push` also gets the number of its first row.
  using PushPage = absl::FunctionRef<bool(const Task& task, const ArrayRows& rows, size_t number)>;
  void Run(const Pages& pages, size_t begin, size_t end, PushPage push);
  void Run(const PagedRows& rows, Consumer emit, size_t begin = 0, size_t end = SIZE_MAX);
  void Run(const HeldRows& held, Consumer emit);

  // Says that the morsels after `morsel` need not start.
  void StopAfter(size_t morsel);
  // Keeps any morsel from starting. Inputs that the pipeline's operators must run first still run.
  void SkipAll() { skips_all_ = true; }
  // Whether no more rows are wanted, so that what would make them must not run or raise. Ask it
  // between calls of Run.
  bool satisfied() const { return skips_all_ || last_morsel_ < morsels_so_far_; }
  // The morsel whose error Run has thrown, if any.
  std::optional<size_t> failed_morsel() const;

 private:
  Execution& execution_;
  bool serial_;
  bool skips_all_ = false;
  std::function<size_t()> drain_;
  size_t morsels_per_thread_ = 1;  // In the next wave.
  size_t morsels_so_far_ = 0;
  std::atomic<size_t> last_morsel_ = SIZE_MAX;
  std::atomic<size_t> failed_morsel_ = SIZE_MAX;
};

}  // namespace qe::vectorized
