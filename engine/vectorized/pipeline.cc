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

void Pipeline::Run(const Pages& pages, size_t begin, size_t end, PushPage push) {
  // Where the wanted rows of a page start among all the rows.
  const auto start_of = [&](size_t page) {
    return std::max(begin, std::min(pages.BeginOf(page), end));
  };
  std::vector<size_t> sizes(pages.list().size());
  for (size_t page = 0; page < sizes.size(); ++page)
    sizes[page] = start_of(page + 1) - start_of(page);
  const std::vector<Morsel> morsels = Cut(sizes);
  RunMorsels(morsels.size(), [&](const Task& task, size_t index) {
    const Morsel& morsel = morsels[index];
    const std::shared_ptr<const ColumnarBatch> data = pages.list()[morsel.part]->Read();
    InBatches(task, morsel.begin, morsel.end, [&](size_t offset, size_t count) {
      const size_t number = start_of(morsel.part) + offset;
      return push(task, {*data, number - pages.BeginOf(morsel.part), {nullptr, count}}, number);
    });
  });
}

void Pipeline::Run(const PagedRows& rows, Consumer emit, size_t begin, size_t end) {
  Run(rows.pages, begin, end, [&](const Task& task, const ArrayRows& some, size_t /*number*/) {
    HeldBatch batch(task, rows.columns, some);
    return emit(batch);
  });
}

void Pipeline::Run(const HeldRows& held, Consumer emit) {
  Run(std::array{held.data.rows},
      [&](const Task& task, size_t /*part*/, size_t begin, size_t count) {
        HeldBatch batch(task, held, begin, {nullptr, count});
        return emit(batch);
      });
}

void Pipeline::StopAfter(size_t morsel) { LowerTo(last_morsel_, morsel); }

std::optional<size_t> Pipeline::failed_morsel() const {
  return failed_morsel_ == SIZE_MAX ? std::nullopt : std::optional(failed_morsel_.load());
}

}  // namespace qe::vectorized
