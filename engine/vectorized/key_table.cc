#include "engine/vectorized/key_table.h"

#include <algorithm>
#include <bit>

#include "engine/base/limits.h"
#include "engine/base/simd.h"

namespace qe::vectorized {
namespace {

// How many possible keys there may be for each one that is expected, and each one that has come.
constexpr size_t kExpectedSparsity = 8;
constexpr size_t kSeenSparsity = 64;
// A sparse array is faster than hashing but larger, so it may take only a small share of memory.
constexpr size_t kAvailablePerEntry = 32 * sizeof(uint32_t);
// A bound on the keys is often far above their number, and zeroing this many costs little.
constexpr size_t kMaxExpectedKeys = 1 << 13;

}  // namespace

KeyTable::KeyTable(const std::vector<KeyShape>& shapes, size_t expected_keys,
                   VectorSettings settings)
    : settings_(settings), packer_(shapes) {
  const size_t most = (std::min(expected_keys, kMaxExpectedKeys) + 1) * kExpectedSparsity;
  if (settings_.Takes(FastPath::kKeyArray, packer_.possible_keys() <= most, CanForceArray())) {
    BecomeDirect();
  } else {
    Reserve(1);
  }
}

const uint32_t* KeyTable::Insert(std::span<const Vector> keys, size_t rows, Arena& arena) {
  if (size_ + rows > kMaxHeldRows) FailHoldingTooManyRows();
  if (keys.empty() && size_ == 1) return arena.Filled<uint32_t>(rows, 0);
  if (direct_.empty() &&
      settings_.Takes(FastPath::kKeyArrayLater,
                      packer_.possible_keys() <= size_ * kSeenSparsity &&
                          packer_.possible_keys() <= AvailableMemory() / kAvailablePerEntry,
                      size_ > 0 && CanForceArray()))
    BecomeDirect();
  const PackedKeys packed = packer_.Pack(keys, rows, arena);
  if (rows < 2) return InsertPacked(packed, arena);
  // Where equal keys come in runs, as in a sorted file, only the first of each run is looked up.
  auto* is_head = arena.Filled<uint8_t>(rows, 0);
  for (size_t word = 0; word < packer_.words(); ++word) {
    WithSimd([=, words = packed.words + word * rows] {
      for (size_t row = 1; row < rows; ++row) is_head[row] |= words[row] != words[row - 1] ? 1 : 0;
    });
  }
  is_head[0] = 1;
  if (!settings_.Takes(FastPath::kKeyRuns, 2 * CountMarked(is_head, rows) <= rows))
    return InsertPacked(packed, arena);
  const Selection heads = SelectMarked(is_head, rows, arena);
  auto* head_words = arena.Allocate<uint64_t>(packer_.words() * heads.count);
  for (size_t word = 0; word < packer_.words(); ++word) {
    for (size_t i = 0; i < heads.count; ++i)
      head_words[word * heads.count + i] = packed.At(heads[i], word);
  }
  const uint32_t* of_heads = InsertPacked({head_words, heads.count}, arena);
  auto* ids = arena.Allocate<uint32_t>(rows);
  for (size_t row = 0, runs = 0; row < rows; ++row) {
    runs += is_head[row];
    ids[row] = of_heads[runs - 1];
  }
  return ids;
}

const uint32_t* KeyTable::InsertPacked(PackedKeys packed, Arena& arena) {
  const size_t rows = packed.rows;
  auto* ids = arena.Allocate<uint32_t>(rows);
  if (auto* direct = direct_.as<uint32_t>()) {
    // Reading all first lets the cache misses overlap, which a mispredicted branch would prevent.
    bool any_new = false;
    for (size_t row = 0; row < rows; ++row) {
      ids[row] = direct[packed.words[row]] - 1;
      any_new |= ids[row] == kAbsent;
    }
    if (!any_new) return ids;
    auto size = static_cast<uint32_t>(size_);
    for (size_t row = 0; row < rows; ++row) {
      uint32_t& entry = direct[packed.words[row]];
      const uint32_t is_new = entry == 0 ? 1 : 0;
      size += is_new;
      entry |= size & -is_new;
      ids[row] = entry - 1;
    }
    size_ = size;
    return ids;
  }
  Reserve(size_ + rows);
  const uint32_t* hashes = Hashes(packed, arena);
  FindHashed(packed, hashes, ids);
  for (size_t row = 0; row < rows; ++row) {
    if (ids[row] != kAbsent) continue;
    uint64_t& slot = Probe(packed, row, hashes[row]);
    if (slot == 0) {
      packer_.Keep(packed, row, KeyOf(size_), &strings_);
      slot = uint64_t{hashes[row]} << 32 | ++size_;
    }
    ids[row] = static_cast<uint32_t>(slot) - 1;
  }
  return ids;
}

Selection KeyTable::InsertNew(std::span<const Vector> keys, size_t rows, Arena& arena) {
  const size_t known = size_;
  return FirstRowsOfNew(Insert(keys, rows, arena), rows, known, arena);
}

Selection KeyTable::FirstRowsOfNew(const uint32_t* ids, size_t rows, size_t known, Arena& arena) {
  auto* firsts = arena.Allocate<uint32_t>(rows);
  size_t next = known;
  for (uint32_t row = 0; row < rows; ++row) {
    firsts[next - known] = row;
    next = std::max<size_t>(next, ids[row] + 1);
  }
  const size_t count = next - known;
  return {count == rows ? nullptr : firsts, count};
}

uint32_t* KeyTable::Find(std::span<const Vector> keys, size_t rows, Arena& arena) const {
  const PackedKeys packed = packer_.Pack(keys, rows, arena);
  auto* ids = arena.Allocate<uint32_t>(rows);
  if (const auto* direct = direct_.as<uint32_t>()) {
    const uint64_t* places = Places(packed, arena).words;
    for (size_t row = 0; row < rows; ++row) ids[row] = direct[places[row]] - 1;
  } else {
    FindHashed(packed, Hashes(packed, arena), ids);
  }
  return ids;
}

PackedKeys KeyTable::Places(PackedKeys packed, Arena& arena) const {
  if (ranks_.empty()) return packed;
  auto* places = arena.Allocate<uint64_t>(packed.rows);
  WithSimd([=, all = ranks_.as<Ranks>()] {
    for (size_t row = 0; row < packed.rows; ++row) {
      const Ranks ranks = all[packed.words[row] / 64];
      const uint64_t through = ranks.present << (63 - packed.words[row] % 64);
      places[row] = (ranks.before + std::popcount(through)) & -(through >> 63);
    }
  });
  return {places, packed.rows};
}

// The slots, the keys and their long strings are each a cache miss, so each is asked for ahead.
void KeyTable::FindHashed(PackedKeys packed, const uint32_t* hashes, uint32_t* ids) const {
  const auto* slots = slots_.as<uint64_t>();
  const bool compares = !packer_.hash_is_key();
  for (size_t row = 0; row < packed.rows; ++row) {
    __builtin_prefetch(slots + Home(hashes[row + KeyPacker::kSpareHashes]));
    size_t index = Home(hashes[row]);
    while (slots[index] >> 32 != hashes[row] && slots[index] != 0) index = After(index);
    ids[row] = static_cast<uint32_t>(slots[index]) - 1;
    if (compares && ids[row] != kAbsent) __builtin_prefetch(KeyOf(ids[row]));
  }
  bool any_collided = false;
  for (size_t row = 0; compares && row < packed.rows; ++row) {
    const uint32_t ahead = ids[std::min(row + KeyPacker::kSpareHashes, packed.rows - 1)];
    if (ahead != kAbsent) packer_.PrefetchStrings(KeyOf(ahead));
    if (ids[row] != kAbsent && !packer_.Equal(packed, row, KeyOf(ids[row]))) [[unlikely]] {
      ids[row] = static_cast<uint32_t>(Probe(packed, row, hashes[row])) - 1;
      any_collided = true;
    }
  }
  settings_.Notes(FastPath::kKeyCollision, any_collided);
}

const uint32_t* KeyTable::Hashes(PackedKeys packed, Arena& arena) const {
  constexpr size_t kShortVector = 1024;
  uint32_t* hashes = packer_.Hashes(packed, arena);
  if (settings_.stress == 0 || settings_.vector_size >= kShortVector || packer_.hash_is_key())
    return hashes;
  // Vectors grow with a test's data, so each run of equal hashes stays short enough to search.
  const uint32_t leading_bits = ~(UINT32_MAX >> std::bit_width(settings_.vector_size));
  for (size_t row = 0; row < packed.rows; ++row) hashes[row] &= leading_bits;
  return hashes;
}

uint64_t& KeyTable::Probe(PackedKeys packed, size_t row, uint32_t hash) const {
  for (size_t index = Home(hash);; index = After(index)) {
    uint64_t& slot = slots_.as<uint64_t>()[index];
    if (slot == 0 || Holds(slot, packed, row, hash)) return slot;
  }
}

// Keeps at least half the slots empty, and more while they fit in the cache: each collision is a
// mispredicted branch.
void KeyTable::Reserve(size_t keys) {
  constexpr size_t kCachedKeys = 1 << 14;
  const size_t wanted = keys * (keys <= kCachedKeys ? 8 : 2);
  const size_t old_count = slots_.empty() ? 0 : size_t{1} << slot_bits_;
  if (wanted <= old_count) return;
  slot_bits_ = std::bit_width(wanted);
  keys_.Reallocate(packer_.words() * sizeof(uint64_t) << (slot_bits_ - 1));
  const Buffer old = std::exchange(slots_, Buffer::Zeroed(sizeof(uint64_t) << slot_bits_));
  auto* slots = slots_.as<uint64_t>();
  for (const uint64_t slot : std::span(old.as<uint64_t>(), old_count)) {
    if (slot == 0) continue;
    size_t index = Home(slot >> 32);
    while (slots[index] != 0) index = After(index);
    slots[index] = slot;
  }
}

void KeyTable::BecomeDirect() {
  direct_ = Buffer::Zeroed(packer_.possible_keys() * sizeof(uint32_t));
  for (uint32_t id = 0; id < size_; ++id) direct_.as<uint32_t>()[*KeyOf(id)] = id + 1;
  slots_ = {};
  keys_ = {};
}

}  // namespace qe::vectorized
