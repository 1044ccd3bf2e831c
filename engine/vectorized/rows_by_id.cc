#include "engine/vectorized/rows_by_id.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace qe::vectorized {
namespace {

constexpr int kBucketBits = 9;

struct RowWithId {
  uint32_t row;
  uint32_t id;
};

// Calls visit(part, begin, end) for equal parts of `count` things.
template <typename Visit>
void ForEachEqualPart(size_t count, size_t parts, const Threads& threads, Visit visit) {
  threads.ForEach(parts, [&](size_t part, Arena& /*scratch*/) {
    visit(part, count * part / parts, count * (part + 1) / parts);
  });
}

// A counting sort of `count` rows with ids in [first_id, end_id), into rows[offset] and after.
template <typename RowAt>
void SortByCounting(RowAt row_at, size_t count, size_t first_id, size_t end_id, uint32_t offset,
                    uint32_t* begins, uint32_t* rows) {
  std::fill(begins + first_id, begins + end_id, 0);
  for (size_t i = 0; i < count; ++i) ++begins[row_at(i).id];
  // Each entry is first made the end of its id's rows, and falls to their start as they are placed.
  for (size_t id = first_id; id < end_id; ++id) begins[id] = offset += begins[id];
  for (size_t i = count; i-- > 0;) rows[--begins[row_at(i).id]] = row_at(i).row;
}

}  // namespace

// Many rows are first spread over buckets by the leading bits of their ids. Both that and the sort
// of each bucket are shared among the threads, and a bucket's counts fit in the cache.
RowsById::RowsById(std::span<const uint32_t> ids, size_t id_count, const Threads& threads)
    : rows_(ids.size() * sizeof(uint32_t)), begins_((id_count + 2) * sizeof(uint32_t)) {
  auto* begins = begins_.as<uint32_t>();
  auto* rows = rows_.as<uint32_t>();
  if (!threads.settings.Takes(FastPath::kBuildShares, ids.size() > threads.settings.morsel_size)) {
    const auto row_at = [&](size_t i) { return RowWithId{static_cast<uint32_t>(i), ids[i]}; };
    SortByCounting(row_at, ids.size(), 0, id_count + 2, 0, begins, rows);
    return;
  }
  const size_t parts = 2 * threads.size();
  std::vector<uint32_t> largest(parts);
  ForEachEqualPart(ids.size(), parts, threads, [&](size_t part, size_t begin, size_t end) {
    largest[part] = std::accumulate(ids.begin() + begin, ids.begin() + end, 0U, std::ranges::max);
  });
  const size_t used_ids = size_t{std::ranges::max(largest)} + 1;
  const int shift = std::max<int>(std::bit_width(used_ids) - kBucketBits, 0);
  const size_t buckets = ((used_ids - 1) >> shift) + 1;

  std::vector<uint32_t> cursors(parts * buckets);
  ForEachEqualPart(ids.size(), parts, threads, [&](size_t part, size_t begin, size_t end) {
    for (size_t row = begin; row < end; ++row) ++cursors[part * buckets + (ids[row] >> shift)];
  });
  std::vector<uint32_t> starts(buckets + 1);
  for (size_t bucket = 0; bucket < buckets; ++bucket) {
    uint32_t& next = starts[bucket + 1] = starts[bucket];
    for (size_t part = 0; part < parts; ++part)
      next += std::exchange(cursors[part * buckets + bucket], next);
  }
  const Buffer spread(ids.size() * sizeof(RowWithId));
  ForEachEqualPart(ids.size(), parts, threads,
                   [&, to = spread.as<RowWithId>()](size_t part, size_t begin, size_t end) {
                     uint32_t* own = &cursors[part * buckets];
                     for (uint32_t row = begin; row < end; ++row)
                       to[own[ids[row] >> shift]++] = {row, ids[row]};
                   });

  threads.ForEach(buckets, [&](size_t bucket, Arena& /*scratch*/) {
    const auto row_at = [some = spread.as<RowWithId>() + starts[bucket]](size_t i) {
      return some[i];
    };
    SortByCounting(row_at, starts[bucket + 1] - starts[bucket], bucket << shift,
                   std::min((bucket + 1) << shift, used_ids), starts[bucket], begins, rows);
  });
  ForEachEqualPart(id_count + 2 - used_ids, parts, threads,
                   [&](size_t /*part*/, size_t begin, size_t end) {
                     std::fill(begins + used_ids + begin, begins + used_ids + end, ids.size());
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
