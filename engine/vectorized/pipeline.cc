#include "engine/vectorized/pipeline.h"

#include <algorithm>
#include <numeric>

#include "engine/base/watch.h"

namespace qe::vectorized {
namespace {

// A wave should be long, since threads wait for each other at its end. But its rows should be few
// enough to stay in memory.
constexpr size_t kWaveBytesPerThread = size_t{8} << 20;
constexpr size_t kMostMorselsPerThread = 64;

void LowerTo(std::atomic<size_t>& bound, size_t value) {
  for (size_t seen = bound; value < seen && !bound.compare_exchange_weak(seen, value);) {
  }
}

}  // namespace

void Pipeline::RunMorsels(size_t count, absl::FunctionRef<void(const Task&, size_t)> run) {
  for (size_t done = 0, wave = 0; done < count && !satisfied(); done += wave) {
    wave = drain_ ? std::min(count - done, morsels_per_thread_ * execution_.pool.size()) : count;
    const size_t first = std::exchange(morsels_so_far_, morsels_so_far_ + wave);
    const auto run_morsel = [&](size_t index, size_t worker) {
      const Task task{first + index, worker, execution_.arenas[worker].value};
      if (task.morsel > last_morsel_) return;
      try {
        const Arena::Scope scope(task.arena);
        run(task, done + index);
      } catch (const Error&) {
        LowerTo(failed_morsel_, task.morsel);
        throw;
      }
    };
    if (serial_) {
      for (size_t index = 0; index < wave; ++index) run_morsel(index, 0);
    } else {
      execution_.pool.ForEach(wave, run_morsel);
    }
    if (!drain_) continue;
    const size_t bytes_per_morsel = drain_() / wave + 1;
    morsels_per_thread_ =
        std::clamp<size_t>(kWaveBytesPerThread / bytes_per_morsel, 1,
                           std::min(4 * morsels_per_thread_, kMostMorselsPerThread));
  }
}

std::vector<Morsel> Pipeline::Cut(std::span<const size_t> part_rows, size_t least_rows) const {
  Check(execution_.settings.morsel_size > 0 && execution_.settings.vector_size > 0,
        "morsels and vectors hold at least one row");
  const size_t morsel_size =
      std::max(least_rows,
               execution_.threads().MorselSizeFor(std::reduce(part_rows.begin(), part_rows.end())));
  std::vector<Morsel> morsels;
  for (size_t part = 0; part < part_rows.size(); ++part) {
    for (size_t begin = 0, end = part_rows[part]; begin < end; begin = morsels.back().end) {
      const size_t rows = std::min(morsel_size, end - begin);
      morsels.push_back({part, begin, end - begin - rows < least_rows ? end : begin + rows});
    }
  }
  return morsels;
}

bool Pipeline::InBatches(const Task& task, size_t begin, size_t end,
                         absl::FunctionRef<bool(size_t, size_t)> push) const {
  for (const size_t step = execution_.settings.vector_size; begin < end; begin += step) {
    Checkpoint();
    const Arena::Scope scope(task.arena);
    if (task.morsel > last_morsel_ || !push(begin, std::min(step, end - begin))) return false;
  }
  return true;
}

void Pipeline::Run(std::span<const size_t> part_rows, PushRows push) {
  const std::vector<Morsel> morsels = Cut(part_rows);
  RunMorsels(morsels.size(), [&](const Task& task, size_t index) {
    const Morsel& morsel = morsels[index];
    InBatches(task, morsel.begin, morsel.end,
              [&](size_t begin, size_t count) { return push(task, morsel.part, begin, count); });
  });
}

void Pipeline::Run(const HeldRows& held, size_t begin, size_t end, const uint32_t* order,
                   Consumer emit) {
  Run(std::array{end - begin}, [&](const Task& task, size_t /*part*/, size_t offset, size_t count) {
    const size_t first = begin + offset;
    HeldBatch batch(task, held, order == nullptr ? first : 0,
                    {order == nullptr ? nullptr : order + first, count});
    return emit(batch);
  });
}

void Pipeline::StopAfter(size_t morsel) { LowerTo(last_morsel_, morsel); }

std::optional<size_t> Pipeline::failed_morsel() const {
  return failed_morsel_ == SIZE_MAX ? std::nullopt : std::optional(failed_morsel_.load());
}

}  // namespace qe::vectorized
