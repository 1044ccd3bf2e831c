// A radix sort from the leading bits down. A stretch of rows is spread over buckets by the bits in
// which its words differ, and a run that ties goes on to its next word. Every step keeps the order
// of ties. All threads share each long stretch, and then the short ones among them.
#include "engine/vectorized/operators/sorter.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/vectorized/operators/sort_words.h"

namespace qe::vectorized {
namespace {

constexpr size_t kMostInserted = 32;
constexpr int kMostDigitBits = 11;

struct Stretch {
  size_t begin;
  size_t end;
  SortWords::Cursor cursor;
  bool is_loaded;
  int array;  // Which of the two holds its entries.

  size_t size() const { return end - begin; }
};
using Stretches = std::vector<Stretch>;

class RadixSort {
 public:
  RadixSort(const SortWords& words, std::span<uint32_t> order, size_t wanted,
            const Threads& threads)
      : words_(words),
        order_(order),
        wanted_(wanted),
        threads_(threads),
        most_inserted_(std::clamp<size_t>(threads.settings.vector_size, 2, kMostInserted)),
        arrays_{Buffer(order.size() * sizeof(SortEntry)),
                Buffer(order.size() * sizeof(SortEntry))} {}

  void Run() {
    constexpr size_t kStretchesPerThread = 16;
    threads_.ForEachVector(order_.size(), [&](size_t begin, size_t count, Arena& /*scratch*/) {
      const std::span entries(arrays_[0].as<SortEntry>() + begin, count);
      for (size_t i = 0; i < count; ++i) entries[i].row = begin + i;
      words_.Load(*words_.First(), entries);
    });
    const size_t most_unshared = std::max(threads_.settings.morsel_size,
                                          order_.size() / (kStretchesPerThread * threads_.size()));
    Stretches shared = {{0, order_.size(), *words_.First(), true, 0}};
    Stretches unshared;
    Arena arena;
    while (!shared.empty()) {
      const Stretch stretch = Popped(shared);
      if (threads_.settings.Takes(FastPath::kSortShared, stretch.size() > most_unshared)) {
        Step(stretch, threads_, arena, shared);
      } else {
        unshared.push_back(stretch);
      }
    }
    threads_.ForEach(unshared.size(), [&](size_t index, Arena& scratch) {
      for (Stretches open = {unshared[index]}; !open.empty();)
        Step(Popped(open), threads_.Alone(), scratch, open);
    });
  }

 private:
  static Stretch Popped(Stretches& stretches) {
    const Stretch last = stretches.back();
    stretches.pop_back();
    return last;
  }

  std::span<SortEntry> EntriesOf(const Stretch& stretch) const {
    return {arrays_[stretch.array].as<SortEntry>() + stretch.begin, stretch.size()};
  }

  // Calls visit(part, entries) with one part for each thread.
  template <typename Visit>
  static void ForEachPart(std::span<SortEntry> all, const Threads& threads, Visit visit) {
    const size_t parts = threads.size();
    if (parts == 1) return visit(0, all);
    threads.ForEach(parts, [&](size_t part, Arena& /*scratch*/) {
      visit(part, all.first(all.size() * (part + 1) / parts).subspan(all.size() * part / parts));
    });
  }

  // Sorts the stretch, or leaves smaller or later ones in `open`.
  void Step(const Stretch& stretch, const Threads& threads, Arena& arena, Stretches& open) const {
    const std::span<SortEntry> entries = EntriesOf(stretch);
    if (threads.settings.Notes(FastPath::kSortByInsertion, stretch.size() <= most_inserted_)) {
      if (!stretch.is_loaded) words_.Load(stretch.cursor, entries);
      return Insert(stretch, open);
    }
    const Arena::Scope scope(arena);
    const std::span lows(arena.Allocate<uint64_t>(threads.size()), threads.size());
    const std::span highs(arena.Allocate<uint64_t>(threads.size()), threads.size());
    ForEachPart(entries, threads, [&](size_t part, std::span<SortEntry> some) {
      if (!stretch.is_loaded) words_.Load(stretch.cursor, some);
      uint64_t low = UINT64_MAX;
      uint64_t high = 0;
      for (const SortEntry& entry : some) {
        low = std::min(low, uint64_t{entry.word});
        high = std::max(high, uint64_t{entry.word});
      }
      lows[part] = low;
      highs[part] = high;
    });
    const uint64_t low = std::ranges::min(lows);
    const uint64_t spread = std::ranges::max(highs) - low;
    if (spread == 0) return GoOnWithTie(stretch, open);
    const int bits = std::min<int>(std::bit_width(stretch.size()), kMostDigitBits);
    const int shift = std::max<int>(std::bit_width(spread) - bits, 0);
    Scatter(stretch, low, shift, (spread >> shift) + 1, threads, arena, open);
  }

  void Scatter(const Stretch& stretch, uint64_t low, int shift, size_t buckets,
               const Threads& threads, Arena& arena, Stretches& open) const {
    const size_t parts = threads.size();
    auto* cursors = arena.Filled<uint32_t>(parts * buckets, 0);
    ForEachPart(EntriesOf(stretch), threads, [=](size_t part, std::span<SortEntry> some) {
      for (const SortEntry& entry : some) ++cursors[part * buckets + ((entry.word - low) >> shift)];
    });
    uint32_t next = stretch.begin;
    for (size_t bucket = 0; bucket < buckets; ++bucket) {
      for (size_t part = 0; part < parts; ++part)
        next += std::exchange(cursors[part * buckets + bucket], next);
    }
    ForEachPart(EntriesOf(stretch), threads,
                [=, to = arrays_[1 - stretch.array].as<SortEntry>()](size_t part,
                                                                     std::span<SortEntry> some) {
                  uint32_t* own = cursors + part * buckets;
                  for (const SortEntry& entry : some)
                    to[own[(entry.word - low) >> shift]++] = entry;
                });
    // Small neighbors are inserted together, and are nearly in order already.
    Stretch run{stretch.begin, stretch.begin, stretch.cursor, true, 1 - stretch.array};
    for (const uint32_t end : std::span(cursors + (parts - 1) * buckets, buckets)) {
      if (end - run.begin > most_inserted_) {
        Open(run, open);
        run.begin = run.end;
      }
      run.end = end;
    }
    Open(run, open);
  }

  void Insert(const Stretch& stretch, Stretches& open) const {
    const std::span<SortEntry> entries = EntriesOf(stretch);
    for (size_t i = 1; i < entries.size(); ++i) {
      const SortEntry entry = entries[i];
      size_t place = i;
      for (; place > 0 && entries[place - 1].word > entry.word; --place)
        entries[place] = entries[place - 1];
      entries[place] = entry;
    }
    Settle(stretch);
    for (size_t first = 0, end = 1; first < entries.size(); first = end++) {
      while (end < entries.size() && entries[end].word == entries[first].word) ++end;
      if (end - first == 1) continue;
      if (const auto next = words_.After(stretch.cursor, entries[first].word))
        Open({stretch.begin + first, stretch.begin + end, *next, false, stretch.array}, open);
    }
  }

  void GoOnWithTie(const Stretch& tie, Stretches& open) const {
    const auto next = words_.After(tie.cursor, EntriesOf(tie)[0].word);
    if (!next) return Settle(tie);
    open.push_back({tie.begin, tie.end, *next, false, tie.array});
  }

  void Open(const Stretch& stretch, Stretches& open) const {
    if (stretch.size() > 0 && stretch.begin < wanted_) open.push_back(stretch);
  }

  void Settle(const Stretch& stretch) const {
    std::ranges::transform(EntriesOf(stretch), &order_[stretch.begin],
                           [](const SortEntry& entry) { return entry.row; });
  }

  const SortWords& words_;
  std::span<uint32_t> order_;
  size_t wanted_;
  const Threads& threads_;
  size_t most_inserted_;
  std::array<Buffer, 2> arrays_;
};

}  // namespace

int CompareUnder(const SortKey& key, const Value& a, const Value& b) {
  if (a.is_null() != b.is_null()) return a.is_null() == key.nulls_first ? -1 : 1;
  return key.descending ? CompareValues(b, a) : CompareValues(a, b);
}

Selection SortedRows(std::span<const SortKey> keys, std::span<const Vector> vectors, size_t rows,
                     size_t wanted, const Threads& threads, Arena& arena) {
  const std::span order(arena.Allocate<uint32_t>(rows), rows);
  const SortWords words(keys, vectors, rows, threads);
  if (words.First() && rows > 1) {
    RadixSort(words, order, wanted, threads).Run();
  } else {
    std::iota(order.begin(), order.end(), 0);
  }
  return {order.data(), std::min(wanted, rows)};
}

}  // namespace qe::vectorized
