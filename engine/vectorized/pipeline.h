// A pipeline pushes morsels through a chain of operators, on all threads. They may come from
// several sources in turn, as under UNION ALL, and are numbered through. An operator that must see
// all its input first runs that input as a pipeline of its own.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "engine/vectorized/batch.h"
#include "engine/vectorized/execution.h"

namespace qe::vectorized {

class Pipeline {
 public:
  // A serial pipeline runs its morsels one after another, in order.
  explicit Pipeline(Execution& execution, bool serial = false)
      : execution_(execution), serial_(serial) {}

  Execution& execution() const { return execution_; }

  // Makes the batch of `count` rows from row `begin` of a part of the source, and pushes it.
  using PushRows =
      absl::FunctionRef<bool(const Task& task, size_t part, size_t begin, size_t count)>;
  // Cuts parts of the given sizes into morsels, and those into batches. If morsels fail, the
  // earliest one's error is thrown, once all before it are done.
  void Run(std::span<const size_t> part_rows, PushRows push);
  // The same for rows [begin, end) of `held`, or for those that `order` lists there.
  void Run(const HeldRows& held, size_t begin, size_t end, const uint32_t* order, Consumer emit);
  void Run(const HeldRows& held, Consumer emit) { Run(held, 0, held.data.rows, nullptr, emit); }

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
  size_t morsels_so_far_ = 0;
  std::atomic<size_t> last_morsel_ = SIZE_MAX;
  std::atomic<size_t> failed_morsel_ = SIZE_MAX;
};

}  // namespace qe::vectorized
