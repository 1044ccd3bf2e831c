#include "engine/vectorized/held/room.h"

#include <algorithm>

#include "engine/base/accountant.h"

namespace qe::vectorized {
namespace {

constexpr size_t kKiB = 1024;
// The open pages of partitions take an eighth of the room, which may double as their arrays grow.
constexpr size_t kRoomPerOpenPage = 8;

// Under a test's forced spilling, a thread has room for about one morsel of narrow rows.
size_t BytesFor(const Threads& threads) {
  const size_t least = threads.size() * 256 * kKiB;
  const size_t share = std::max(AvailableMemory() / 5 * 3, least);
  const VectorSettings& settings = threads.settings;
  return settings.spills ? std::min(share, threads.size() * settings.morsel_size * 160) : share;
}

}  // namespace

Room::Room(const Threads& threads)
    : settings_(threads.settings), threads_(threads.size()), bytes_(BytesFor(threads)) {}

bool Room::Fits(size_t needed) const {
  return !settings_.Notes(FastPath::kSpill, needed > (settings_.spills ? 0 : bytes_));
}

// With more, each would get so few rows of a batch that appending them costs more than a second
// pass.
size_t Room::most_partitions() const {
  if (settings_.spills) return 3;
  return std::clamp<size_t>(per_thread() / (kRoomPerOpenPage * 16 * kKiB), 4,
                            std::max<size_t>(64, 2 * threads_));
}

size_t Room::PageBytes() const {
  return settings_.spills ? per_thread() / 2 : std::min(per_thread() / 16, 4096 * kKiB);
}

size_t Room::PartitionPageBytes() const {
  if (settings_.spills) return PageBytes();
  return std::min(per_thread() / (kRoomPerOpenPage * most_partitions()), 512 * kKiB);
}

// A merge reads a few pages of each run at once, so small pages let it take many runs.
size_t Room::RunPageBytes(size_t arrays) const {
  if (settings_.spills) return per_thread() / 4;
  return std::clamp(per_thread() / 1024, 4 * kKiB, std::max<size_t>(arrays, 4) * 8 * kKiB);
}

}  // namespace qe::vectorized
