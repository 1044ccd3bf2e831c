#include "engine/vectorized/pipeline.h"

#include <algorithm>
#include <numeric>

#include "engine/base/watch.h"

namespace qe::vectorized {
namespace {

struct Morsel {
  size_t part;
  size_t begin;
  size_t end;
};

void LowerTo(std::atomic<size_t>& bound, size_t value) {
  for (size_t seen = bound; value < seen && !bound.compare_exchange_weak(seen, value);) {
  }
}

}  // namespace

void Pipeline::Run(std::span<const size_t> part_rows, PushRows push) {
  if (satisfied()) return;
  const size_t vector_size = execution_.settings.vector_size;
  Check(execution_.settings.morsel_size > 0 && vector_size > 0,
        "morsels and vectors hold at least one row");
  const size_t morsel_size =
      execution_.threads().MorselSizeFor(std::reduce(part_rows.begin(), part_rows.end()));
  std::vector<Morsel> morsels;
  for (size_t part = 0; part < part_rows.size(); ++part) {
    for (size_t begin = 0; begin < part_rows[part]; begin = morsels.back().end) {
      morsels.push_back({part, begin, begin + std::min(morsel_size, part_rows[part] - begin)});
    }
  }
  const size_t first = std::exchange(morsels_so_far_, morsels_so_far_ + morsels.size());
  const auto run_morsel = [&, step = vector_size](size_t index, size_t worker) {
    const Task task{first + index, worker, execution_.arenas[worker].value};
    const Morsel& morsel = morsels[index];
    try {
      for (size_t begin = morsel.begin; begin < morsel.end && task.morsel <= last_morsel_;
           begin += step) {
        Checkpoint();
        const Arena::Scope scope(task.arena);
        if (!push(task, morsel.part, begin, std::min(step, morsel.end - begin))) return;
      }
    } catch (const Error&) {
      LowerTo(failed_morsel_, task.morsel);
      throw;
    }
  };
  if (serial_) {
    for (size_t index = 0; index < morsels.size(); ++index) run_morsel(index, 0);
  } else {
    execution_.pool.ForEach(morsels.size(), run_morsel);
  }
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
