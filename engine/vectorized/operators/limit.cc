#include <algorithm>
#include <mutex>

#include "engine/plan/properties/properties.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// Finds a morsel by whose end enough rows have come, while morsels arrive in any order.
class Quota {
 public:
  explicit Quota(uint64_t rows) : missing_(rows) {}

  void Count(size_t morsel, size_t rows) {
    const std::lock_guard lock(mutex_);
    if (missing_ == 0) return;
    missing_ -= std::min<uint64_t>(missing_, rows);
    latest_ = std::max(latest_, morsel);
    if (missing_ == 0) last_morsel_ = latest_;
  }
  size_t last_morsel() const { return last_morsel_; }

 private:
  std::mutex mutex_;
  uint64_t missing_;
  size_t latest_ = 0;
  std::atomic<size_t> last_morsel_ = SIZE_MAX;
};

}  // namespace

void Stream(const physical::Limit& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  const uint64_t end = method.limit.end();
  if (end == 0 && !op.logical->properties().subtree_can_fail) return;
  Pipeline input(pipeline.execution());
  if (end == 0 && method.stops_early) input.SkipAll();
  Collector collector(op.inputs[0], pipeline.execution());
  Quota quota(end);
  try {
    Stream(op.inputs[0], input, [&](Batch& batch) {
      const size_t morsel = batch.task().morsel;
      const uint64_t wanted =
          morsel > quota.last_morsel() ? 0 : end - collector.RowsOf(batch.task());
      if (const size_t taken = std::min<uint64_t>(wanted, batch.rows()); taken > 0) {
        collector.Add(batch, {nullptr, taken});
        quota.Count(morsel, taken);
      }
      if (!method.stops_early) return true;
      input.StopAfter(quota.last_morsel());
      return wanted > batch.rows();
    });
  } catch (const Error&) {
    // A thread may have run ahead of the rows that count, and met an error there.
    const std::optional<size_t> failed = input.failed_morsel();
    if (!method.stops_early || !failed || collector.RowsThrough(*failed) < end) throw;
  }
  pipeline.Run(std::move(collector).Finish(), emit, std::min(method.limit.offset, end), end);
}

}  // namespace qe::vectorized
