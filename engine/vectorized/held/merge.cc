#include "engine/vectorized/held/merge.h"

#include <algorithm>
#include <ranges>

#include "engine/base/limits.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/room.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

// A morsel reads one page of each run that the morsel before has read too. With this many more
// pages for each run, that is little waste.
constexpr size_t kPagesPerRun = 3;
// Sorting a morsel takes a few times the memory of its rows.
constexpr size_t kRoomPerByte = 4;

// The first row of a page.
struct Fence {
  uint32_t run;
  uint32_t page;
};

class Merge {
 public:
  Merge(std::span<const Pages> runs, const ArrayOrder& order)
      : runs_(runs), order_(order), ranks_(runs.size()) {
    for (uint32_t run = 0; run < runs.size(); ++run) {
      for (uint32_t page = 0; page < runs[run].list().size(); ++page)
        fences_.push_back({run, page});
    }
    std::ranges::stable_sort(fences_, [&](Fence a, Fence b) {
      return Compare([&](size_t key) -> const Value& { return KeysAt(a)[key]; }, b) < 0;
    });
    for (size_t rank = 0; rank < fences_.size(); ++rank) ranks_[fences_[rank].run].push_back(rank);
  }

  void Run(Pipeline& pipeline, ArrayConsumer push) const {
    const size_t step = kPagesPerRun * runs_.size();
    const Threads alone = pipeline.execution().threads().Alone();
    pipeline.RunMorsels((fences_.size() + step - 1) / step, [&](const Task& task, size_t index) {
      const ColumnarBatch rows = RowsBetween(index * step, (index + 1) * step);
      const Selection sorted = order_.Sort(rows, rows.rows, alone, task.arena);
      pipeline.InBatches(task, 0, rows.rows, [&](size_t begin, size_t count) {
        return push(task, {rows, 0, {sorted.rows + begin, count}});
      });
    });
  }

 private:
  const std::vector<Value>& KeysAt(Fence fence) const {
    return runs_[fence.run].list()[fence.page]->first_keys();
  }

  template <typename KeyAt>
  int Compare(KeyAt key_at, Fence fence) const {
    for (size_t i = 0; i < order_.keys.size(); ++i) {
      if (const int order = CompareUnder(order_.keys[i], key_at(i), KeysAt(fence)[i])) return order;
    }
    return 0;
  }

  // How many rows of a page come before the fence of that rank. The page's own fence does.
  size_t RowsBefore(size_t rank, size_t run, const ColumnarBatch& page) const {
    if (rank >= fences_.size() || fences_[rank].run == run) return page.rows;
    const Fence fence = fences_[rank];
    const auto rows = std::views::iota(size_t{0}, page.rows);
    const auto is_before = [&](size_t row) {
      const int order =
          Compare([&](size_t key) { return page.columns[order_.arrays[key]].At(row); }, fence);
      return order < 0 || (order == 0 && run < fence.run);
    };
    return std::ranges::partition_point(rows, is_before) - rows.begin();
  }

  // The rows from the fence of rank `begin` up to that of rank `end`, run by run.
  ColumnarBatch RowsBetween(size_t begin, size_t end) const {
    std::vector<Fence> pages;
    size_t most_rows = 0;
    for (uint32_t run = 0; run < runs_.size(); ++run) {
      const std::vector<size_t>& ranks = ranks_[run];
      const size_t first = std::ranges::lower_bound(ranks, begin) - ranks.begin();
      for (uint32_t page = first - (first > 0 ? 1 : 0); page < ranks.size() && ranks[page] < end;
           ++page) {
        pages.push_back({run, page});
        most_rows += runs_[run].list()[page]->rows();
      }
    }
    ColumnarBatch rows(runs_[0].arrays());
    for (FlatColumn& column : rows.columns) column.Reserve(most_rows);
    for (const auto [run, page] : pages) {
      const std::vector<size_t>& ranks = ranks_[run];
      const std::shared_ptr<const ColumnarBatch> data = runs_[run].list()[page]->Read();
      const bool is_last = page + 1 == ranks.size() || ranks[page + 1] >= end;
      const size_t from = ranks[page] < begin ? RowsBefore(begin, run, *data) : 0;
      rows.Append(*data, from, (is_last ? RowsBefore(end, run, *data) : data->rows) - from);
    }
    return rows;
  }

  std::span<const Pages> runs_;
  const ArrayOrder& order_;
  std::vector<Fence> fences_;               // In order. A fence's index here is its rank.
  std::vector<std::vector<size_t>> ranks_;  // For each run, the rank of each of its pages.
};

size_t MostRunsAtOnce(std::span<const Pages> runs, const Room& room) {
  size_t bytes = 0;
  size_t pages = 0;
  for (const Pages& run : runs) {
    bytes += run.bytes();
    pages += run.list().size();
  }
  return std::max<size_t>(
      4, room.per_thread() / (kRoomPerByte * (kPagesPerRun + 1) * (bytes / pages + 1)));
}

// Merges each `count` neighbors into one run.
std::vector<Pages> MergeNeighbors(std::span<Pages> runs, size_t count, const ArrayOrder& order,
                                  Execution& execution) {
  std::vector<Pages> longer;
  for (; !runs.empty(); runs = runs.subspan(count)) {
    count = std::min(count, runs.size());
    Pipeline pipeline(execution);
    Collector collector(RunLayout(runs[0].arrays(), order, execution.threads()), execution);
    Merge(runs.first(count), order).Run(pipeline, [&](const Task& task, const ArrayRows& rows) {
      collector.Add(task, rows.GetAll(task.arena), rows.size());
      return true;
    });
    longer.push_back(collector.TakeThrough());
    std::ranges::fill(runs.first(count), Pages());
  }
  return longer;
}

}  // namespace

ArrayOrder ArrayOrder::RisingIn(size_t array) {
  // A sort looks only at a key's direction, and never at its expression.
  return {{SortKey{MakeBoolean(true)}}, {array}};
}

Selection ArrayOrder::Sort(const ColumnarBatch& rows, size_t wanted, const Threads& threads,
                           Arena& arena) const {
  if (rows.rows > kMaxHeldRows) FailHoldingTooManyRows();
  std::vector<Vector> vectors(arrays.size());
  for (size_t i = 0; i < arrays.size(); ++i) vectors[i] = ViewOf(rows.columns[arrays[i]]);
  return SortedRows(keys, vectors, rows.rows, wanted, threads, arena);
}

PageLayout RunLayout(std::vector<Representation> arrays, const ArrayOrder& order,
                     const Threads& threads) {
  const size_t page_bytes = Room(threads).RunPageBytes(arrays.size());
  return {std::move(arrays), page_bytes, threads.settings.spills, order.arrays};
}

void MergeRuns(std::vector<Pages> runs, const ArrayOrder& order, Pipeline& pipeline,
               ArrayConsumer push) {
  std::erase_if(runs, [](const Pages& run) { return run.rows() == 0; });
  if (runs.empty() || pipeline.satisfied()) return;
  Execution& execution = pipeline.execution();
  const size_t most = MostRunsAtOnce(runs, Room(execution.threads()));
  while (execution.settings.Notes(FastPath::kMergeInRounds, runs.size() > most))
    runs = MergeNeighbors(runs, most, order, execution);
  if (runs.size() > 1) return Merge(runs, order).Run(pipeline, push);
  pipeline.Run(
      runs[0], 0, SIZE_MAX,
      [&](const Task& task, const ArrayRows& rows, size_t /*number*/) { return push(task, rows); });
}

}  // namespace qe::vectorized
