#include "engine/vectorized/operators/window_order.h"

#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

// Sets marks[i] where a key of rows[i + 1] differs from that of rows[i].
void MarkChanges(std::span<const Vector> keys, Selection rows, uint8_t* marks, Arena& arena) {
  for (const Vector& all : keys) {
    const Vector key = Gathered(all, rows, arena);
    Dispatch(key.representation, [&]<typename T>() {
      const T* values = key.as<T>();
      for (size_t i = 0; i + 1 < rows.count; ++i) {
        marks[i] |= key.IsNull(i) || key.IsNull(i + 1)
                        ? key.IsNull(i) != key.IsNull(i + 1)
                        : Ordered(values[i]) != Ordered(values[i + 1]);
      }
    });
  }
}

std::span<const uint32_t> MarkedPlaces(const uint8_t* marks, size_t count, Arena& arena) {
  auto* places = arena.Allocate<uint32_t>(count);
  size_t found = 0;
  for (uint32_t place = 0; place < count; ++place) {
    places[found] = place;
    found += marks[place];
  }
  return {places, found};
}

}  // namespace

SortedWindow::SortedWindow(std::span<const SortKey> keys, std::span<const Vector> vectors,
                           size_t partition_keys, size_t order_keys, size_t rows,
                           const Threads& threads)
    : sorted_(SortedRows(keys, vectors, rows, rows, threads, arena_)),
      new_partition_(arena_.Allocate<uint8_t>(rows + 1)),
      new_peers_(arena_.Allocate<uint8_t>(rows + 1)) {
  new_partition_[0] = new_partition_[rows] = new_peers_[0] = new_peers_[rows] = 1;
  threads.ForEachVector(rows - 1, [&](size_t begin, size_t count, Arena& arena) {
    const Selection neighbors{sorted_.rows + begin, count + 1};
    uint8_t* partitions = new_partition_ + begin + 1;
    uint8_t* peers = new_peers_ + begin + 1;
    std::fill_n(partitions, count, 0);
    MarkChanges(vectors.first(partition_keys), neighbors, partitions, arena);
    std::copy_n(partitions, count, peers);
    MarkChanges(vectors.subspan(partition_keys, order_keys), neighbors, peers, arena);
  });
  // Short pieces keep their frames and states in the cache.
  const size_t least = std::min(threads.settings.vector_size, threads.settings.morsel_size);
  while (cuts_.back() < rows) {
    const uint8_t* from = new_partition_ + cuts_.back() + std::min(least, rows - cuts_.back());
    cuts_.push_back(std::find<const uint8_t*>(from, new_partition_ + rows, 1) - new_partition_);
  }
}

WindowOrder SortedWindow::Piece(size_t index, Arena& arena) const {
  const size_t begin = cuts_[index];
  const size_t rows = cuts_[index + 1] - begin;
  const std::span<const uint32_t> peers = MarkedPlaces(new_peers_ + begin, rows + 1, arena);
  const uint8_t* firsts =
      Gathered<uint8_t>(new_partition_ + begin, {peers.data(), peers.size()}, arena);
  return {{sorted_.rows + begin, rows}, peers, MarkedPlaces(firsts, peers.size(), arena)};
}

}  // namespace qe::vectorized
