#include "engine/vectorized/rows_by_id.h"

#include <bit>
#include <numeric>

#include "engine/base/simd.h"

namespace qe::vectorized {
namespace {

// Each thread reads all ids to find its own, so many more would gain nothing.
constexpr size_t kMaxShares = 8;

// Goes through the rows in order for each id. Runs of ids are dealt to the threads in turn.
template <typename Visit>
void ForEachRow(std::span<const uint32_t> ids, const Threads& threads, Visit visit) {
  const size_t step = threads.settings.vector_size;
  const uint32_t shares =
      threads.settings.Takes(FastPath::kBuildShares, ids.size() > threads.settings.morsel_size)
          ? std::bit_floor(std::min(threads.size(), kMaxShares))
          : 1;
  const int run_bits = std::bit_width(step) - 1;
  threads.ForEach(shares, [&](uint32_t share, Arena& arena) {
    for (size_t begin = 0; begin < ids.size(); begin += step) {
      const Arena::Scope scope(arena);
      const size_t count = std::min(step, ids.size() - begin);
      auto* is_own = arena.Allocate<uint8_t>(count);
      WithSimd([=, some = &ids[begin], shift = std::min(run_bits, 10)] {
        for (size_t i = 0; i < count; ++i) is_own[i] = (some[i] >> shift & (shares - 1)) == share;
      });
      const Selection own = SelectMarked(is_own, count, arena);
      for (size_t i = 0; i < own.count; ++i) visit(begin + own[i]);
    }
  });
}

}  // namespace

// A counting sort. Each id's count stands two places on, and so its cursor one.
RowsById::RowsById(std::span<const uint32_t> ids, size_t id_count, const Threads& threads)
    : rows_(ids.size() * sizeof(uint32_t)),
      begins_(Buffer::Zeroed((id_count + 2) * sizeof(uint32_t))) {
  auto* begins = begins_.as<uint32_t>();
  ForEachRow(ids, threads, [=](size_t row) { ++begins[size_t{ids[row]} + 2]; });
  std::partial_sum(begins, begins + id_count + 2, begins);
  ForEachRow(ids, threads, [=, rows = rows_.as<uint32_t>()](size_t row) {
    rows[begins[size_t{ids[row]} + 1]++] = row;
  });
}

Buffer FirstRowsOf(const KeyTable& table, std::span<const Vector> keys, size_t rows,
                   const Threads& threads) {
  Buffer firsts(rows * sizeof(uint32_t));
  threads.ForEachVector(rows, [&](size_t begin, size_t count, Arena& arena) {
    uint32_t* some = firsts.as<uint32_t>() + begin;
    if (!table.has_repeats()) return std::iota(some, some + count, begin);
    std::copy_n(table.Find(Sliced(keys, begin, arena), count, arena), count, some);
  });
  return firsts;
}

}  // namespace qe::vectorized
