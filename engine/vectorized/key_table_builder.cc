// A KeyTable of rows that are all there. Threads race for its entries, and the earliest row wins
// each, so the table's answers do not depend on their timing.
#include <atomic>
#include <bit>

#include "engine/base/limits.h"
#include "engine/base/simd.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/shared_bitmap.h"

namespace qe::vectorized {
namespace {

// How many possible keys there may be for each row.
constexpr size_t kDirectSparsity = 4;
constexpr size_t kRankedSparsity = 256;

constexpr size_t kAhead = 32;  // Rows, for prefetching.
constexpr auto kRelaxed = std::memory_order_relaxed;

template <typename T>
void LowerTo(std::atomic_ref<T> entry, T seen, T value) {
  while (value < seen && !entry.compare_exchange_weak(seen, value, kRelaxed)) {
  }
}

}  // namespace

class KeyTable::Builder {
 public:
  Builder(KeyTable& table, std::span<const Vector> keys, size_t rows, const Threads& threads)
      : table_(table), packer_(table.packer_), keys_(keys), rows_(rows), threads_(threads) {}

  // Returns whether some key repeats.
  bool Build() {
    const size_t possible = packer_.possible_keys();
    const auto takes = [&](FastPath path, size_t sparsity) {
      return threads_.settings.Takes(path, possible <= (rows_ + 1) * sparsity,
                                     table_.CanForceArray());
    };
    if (takes(FastPath::kBuildArray, kDirectSparsity)) {
      FillArray(possible);
    } else if (takes(FastPath::kBuildRanks, kRankedSparsity)) {
      FillArray(Rank(possible / 64 + 1) + 1);
    } else {
      FillSlots();
    }
    return repeats_;
  }

 private:
  template <typename Visit>
  void ForEachPacked(Visit visit) const {
    threads_.ForEachVector(rows_, [&](size_t begin, size_t count, Arena& arena) {
      visit(packer_.Pack(Sliced(keys_, begin, arena), count, arena), static_cast<uint32_t>(begin),
            arena);
    });
  }

  // Returns how many keys there are.
  size_t Rank(size_t words) {
    const Buffer bitmap = Buffer::Zeroed(words * sizeof(uint64_t));
    ForEachPacked([&](PackedKeys packed, uint32_t /*begin*/, Arena& /*arena*/) {
      MarkBits(packed.words, packed.rows, bitmap.as<uint64_t>());
    });
    table_.ranks_ = Buffer(words * sizeof(Ranks));
    uint32_t before = 0;
    WithSimd([&, present = bitmap.as<uint64_t>(), ranks = table_.ranks_.as<Ranks>()] {
      for (size_t i = 0; i < words; ++i) {
        ranks[i] = {present[i], before};
        before += std::popcount(present[i]);
      }
    });
    return before;
  }

  // Plain stores first. Only where one overwrote an earlier row does it take an exchange.
  void FillArray(size_t entries) {
    table_.direct_ = Buffer::Zeroed(entries * sizeof(uint32_t));
    auto* direct = table_.direct_.as<uint32_t>();
    ForEachPacked([&](PackedKeys packed, uint32_t begin, Arena& arena) {
      const uint64_t* places = table_.Places(packed, arena).words;
      for (uint32_t row = 0; row < packed.rows; ++row) {
        __builtin_prefetch(direct + places[std::min(row + kAhead, packed.rows - 1)]);
        // Where keys repeat, stores that change nothing would pass cache lines to and fro.
        const std::atomic_ref entry(direct[places[row]]);
        if (entry.load(kRelaxed) - 1 > begin + row) entry.store(begin + row + 1, kRelaxed);
      }
    });
    ForEachPacked([&](PackedKeys packed, uint32_t begin, Arena& arena) {
      const uint64_t* places = table_.Places(packed, arena).words;
      bool repeats = false;
      for (uint32_t row = 0; row < packed.rows; ++row) {
        __builtin_prefetch(direct + places[std::min(row + kAhead, packed.rows - 1)]);
        const std::atomic_ref entry(direct[places[row]]);
        const uint32_t seen = entry.load(kRelaxed);
        repeats |= seen != begin + row + 1;
        LowerTo(entry, seen, begin + row + 1);
      }
      if (repeats) repeats_ = true;
    });
  }

  void FillSlots() {
    table_.Reserve(rows_ + 1);
    auto* slots = table_.slots_.as<uint64_t>();
    ForEachPacked([&](PackedKeys packed, uint32_t begin, Arena& arena) {
      const uint32_t* hashes = table_.Hashes(packed, arena);
      bool repeats = false;
      for (uint32_t row = 0; row < packed.rows; ++row) {
        __builtin_prefetch(slots + table_.Home(hashes[row + KeyPacker::kSpareHashes]), 1);
        if (!packer_.hash_is_key()) packer_.Keep(packed, row, table_.KeyOf(begin + row), nullptr);
        repeats |= !Claim(packed, row, uint64_t{hashes[row]} << 32 | (begin + row + 1));
      }
      if (repeats) repeats_ = true;
    });
  }

  // Returns whether the key was new.
  bool Claim(PackedKeys packed, size_t row, uint64_t mine) const {
    for (size_t index = table_.Home(mine >> 32);; index = table_.After(index)) {
      const std::atomic_ref slot(table_.slots_.as<uint64_t>()[index]);
      uint64_t seen = slot.load(std::memory_order_acquire);
      if (seen == 0 && slot.compare_exchange_strong(seen, mine)) return true;
      if (!table_.Holds(seen, packed, row, mine >> 32)) continue;
      while (mine < seen && !slot.compare_exchange_weak(seen, mine)) {
      }
      return false;
    }
  }

  KeyTable& table_;
  const KeyPacker& packer_;
  std::span<const Vector> keys_;
  size_t rows_;
  const Threads& threads_;
  std::atomic<bool> repeats_ = false;
};

size_t KeyTable::BytesToBuild(const std::vector<KeyShape>& shapes, size_t rows) {
  const KeyPacker packer(shapes);
  const size_t possible = packer.possible_keys();
  if (possible <= (rows + 1) * kDirectSparsity) return possible * sizeof(uint32_t);
  if (possible <= (rows + 1) * kRankedSparsity)
    return possible / 64 * (sizeof(uint64_t) + sizeof(Ranks)) + rows * sizeof(uint32_t);
  return std::bit_ceil(2 * rows + 3) * (2 + packer.words()) * sizeof(uint64_t) / 2;
}

KeyTable::KeyTable(const std::vector<KeyShape>& shapes, std::span<const Vector> keys, size_t rows,
                   const Threads& threads)
    : settings_(threads.settings), packer_(shapes) {
  if (rows > kMaxHeldRows) FailHoldingTooManyRows();
  has_repeats_ = Builder(*this, keys, rows, threads).Build();
}

}  // namespace qe::vectorized
