#include "engine/vectorized/window/window_order.h"

#include <algorithm>
#include <numeric>

#include "engine/base/limits.h"
#include "engine/vectorized/held/room.h"

namespace qe::vectorized {
namespace {

// Sets starts[i] to what starts at rows[i + 1], by the keys that differ from those of rows[i].
void MarkStarts(const ColumnarBatch& data, Selection rows, const WindowSorting& sorting,
                Start* starts, Arena& arena) {
  std::fill_n(starts, rows.count - 1, kNoStart);
  for (size_t index = 0; index < sorting.partition_keys + sorting.order_keys; ++index) {
    const Start start = index < sorting.partition_keys ? kPartitionStart : kPeersStart;
    const Vector key = Gathered(ViewOf(data.columns[sorting.order.arrays[index]]), rows, arena);
    Dispatch(key.representation, [&]<typename T>() {
      const T* values = key.as<T>();
      for (size_t i = 0; i + 1 < rows.count; ++i) {
        const bool differs = key.IsNull(i) || key.IsNull(i + 1)
                                 ? key.IsNull(i) != key.IsNull(i + 1)
                                 : Ordered(values[i]) != Ordered(values[i + 1]);
        starts[i] = std::max(starts[i], differs ? start : kNoStart);
      }
    });
  }
}

class WindowInMemory final : public SortedWindow {
 public:
  WindowInMemory(std::shared_ptr<const ColumnarBatch> rows, const WindowSorting& sorting,
                 const Threads& threads)
      : rows_(std::move(rows)),
        // Short slices keep their frames and states in the cache.
        slice_rows_(std::min(threads.settings.vector_size, threads.settings.morsel_size)),
        sorted_(sorting.order.Sort(*rows_, rows_->rows, threads, arena_)),
        starts_(arena_.Allocate<Start>(rows_->rows)) {
    starts_[0] = kPartitionStart;
    threads.ForEachVector(rows_->rows - 1, [&](size_t begin, size_t count, Arena& arena) {
      MarkStarts(*rows_, {sorted_.rows + begin, count + 1}, sorting, starts_ + begin + 1, arena);
    });
  }

  size_t size() const override { return sorted_.count; }
  size_t slice_rows() const override { return slice_rows_; }
  WindowSlice Slice(size_t begin, size_t end, Arena& /*arena*/) const override {
    return {rows_, {sorted_.rows + begin, end - begin}, starts_ + begin};
  }

 private:
  std::shared_ptr<const ColumnarBatch> rows_;
  size_t slice_rows_;
  Arena arena_;
  Selection sorted_;
  Start* starts_;
};

class WindowInPages final : public SortedWindow {
 public:
  WindowInPages(const Pages& sorted, const WindowSorting& sorting, const Threads& threads)
      : sorted_(sorted), sorting_(sorting) {
    // A piece of work has up to a few slices, and needs several times the memory of their rows.
    constexpr size_t kRoomPerByte = 16;
    const size_t that_fit =
        Room(threads).per_thread() / kRoomPerByte / (sorted.bytes() / sorted.rows() + 1);
    const size_t morsel = threads.settings.morsel_size;
    slice_rows_ = threads.settings.spills ? morsel : std::clamp<size_t>(that_fit, 1, morsel);
  }

  size_t size() const override { return sorted_.rows(); }
  size_t slice_rows() const override { return slice_rows_; }

  // The row before the slice is read too, to tell what starts at its first.
  WindowSlice Slice(size_t begin, size_t end, Arena& arena) const override {
    if (end - begin > kMaxHeldRows) FailHoldingTooManyRows();
    const size_t before = std::min<size_t>(begin, 1);
    auto data = std::make_shared<const ColumnarBatch>(sorted_.Slice(begin - before, end));
    auto* starts = arena.Allocate<Start>(data->rows);
    starts[0] = kPartitionStart;
    MarkStarts(*data, {nullptr, data->rows}, sorting_, starts + 1, arena);
    auto* rows = arena.Allocate<uint32_t>(end - begin);
    std::iota(rows, rows + (end - begin), before);
    return {std::move(data), {rows, end - begin}, starts + before};
  }

 private:
  const Pages& sorted_;
  const WindowSorting& sorting_;
  size_t slice_rows_;
};

}  // namespace

WindowOrder::WindowOrder(const WindowSlice& slice, Arena& arena) : rows(slice.rows) {
  auto* peers = arena.Allocate<uint32_t>(rows.count + 1);
  auto* partitions = arena.Allocate<uint32_t>(rows.count + 1);
  peers[0] = partitions[0] = 0;
  uint32_t peer_count = 1;
  uint32_t partition_count = 1;
  for (uint32_t place = 1; place < rows.count; ++place) {
    peers[peer_count] = place;
    partitions[partition_count] = peer_count;
    peer_count += slice.starts[place] != kNoStart ? 1 : 0;
    partition_count += slice.starts[place] == kPartitionStart ? 1 : 0;
  }
  peers[peer_count] = rows.count;
  partitions[partition_count] = peer_count;
  peer_starts = {peers, peer_count + size_t{1}};
  partition_starts = {partitions, partition_count + size_t{1}};
}

std::unique_ptr<SortedWindow> SortWindowInMemory(std::shared_ptr<const ColumnarBatch> rows,
                                                 const WindowSorting& sorting,
                                                 const Threads& threads) {
  return std::make_unique<WindowInMemory>(std::move(rows), sorting, threads);
}

std::unique_ptr<SortedWindow> WindowOfPages(const Pages& sorted, const WindowSorting& sorting,
                                            const Threads& threads) {
  return std::make_unique<WindowInPages>(sorted, sorting, threads);
}

}  // namespace qe::vectorized
