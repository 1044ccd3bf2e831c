#include "engine/vectorized/key_table.h"

#include <algorithm>
#include <bit>

#include "engine/base/limits.h"

namespace qe::vectorized {
namespace {

// How many possible keys there may be for each real one.
constexpr size_t kDirectSparsity = 8;
constexpr size_t kBitmapSparsity = 512;
constexpr size_t kPrefetchDistance = 16;

bool IsDense(const KeyPacker& packer, size_t keys, size_t sparsity) {
  return packer.words() == 1 && packer.last_word_bits() < 32 &&
         size_t{1} << packer.last_word_bits() <= (keys + 1) * sparsity;
}

}  // namespace

KeyTable::KeyTable(const std::vector<KeyShape>& shapes, size_t expected_keys) : packer_(shapes) {
  if (IsDense(packer_, expected_keys, kDirectSparsity)) {
    direct_ = Buffer::Zeroed(sizeof(uint32_t) << packer_.last_word_bits());
  } else {
    Reserve(1);
  }
}

const uint32_t* KeyTable::Insert(std::span<const Vector> keys, size_t rows, Arena& arena) {
  if (size_ + rows > kMaxHeldRows) FailHoldingTooManyRows();
  packer_.Intern(keys, rows);
  const Packed packed{packer_.Pack(keys, rows, arena), rows};
  auto* ids = arena.Allocate<uint32_t>(rows);
  if (auto* direct = direct_.as<uint32_t>()) {
    for (size_t row = 0; row < rows; ++row) {
      uint32_t& entry = direct[packed.words[row]];
      if (entry == 0) [[unlikely]]
        entry = ++size_;
      ids[row] = entry - 1;
    }
    return ids;
  }
  Reserve(size_ + rows);
  const uint32_t* hashes = Hashes(packed, {nullptr, rows}, arena);
  for (size_t row = 0; row < rows; ++row) {
    __builtin_prefetch(slots_.as<uint64_t>() + Home(hashes[row + kPrefetchDistance]));
    uint64_t& slot = Probe(packed, row, hashes[row]);
    if (slot == 0) {
      slot = uint64_t{hashes[row]} << 32 | ++size_;
      for (size_t word = 0; word < packer_.words(); ++word)
        keys_.push_back(packed.words[word * rows + row]);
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
  size_t count = 0;
  for (uint32_t row = 0; row < rows; ++row) {
    firsts[count] = row;
    count += ids[row] == known + count ? 1 : 0;
  }
  return {firsts, count};
}

uint32_t* KeyTable::Find(std::span<const Vector> keys, size_t rows, Arena& arena) const {
  const Packed packed{packer_.Pack(keys, rows, arena), rows};
  auto* ids = arena.Allocate<uint32_t>(rows);
  if (const auto* direct = direct_.as<uint32_t>()) {
    for (size_t row = 0; row < rows; ++row) ids[row] = direct[packed.words[row]] - 1;
    return ids;
  }
  Selection candidates{nullptr, rows};
  if (const uint64_t* bitmap = bitmap_.data(); !bitmap_.empty()) {
    auto* present = arena.Allocate<uint8_t>(rows);
    for (size_t row = 0; row < rows; ++row) {
      present[row] = bitmap[packed.words[row] / 64] >> packed.words[row] % 64 & 1;
    }
    candidates = SelectMarked(present, rows, arena);
    std::fill_n(ids, rows, kAbsent);
  }
  const uint32_t* hashes = Hashes(packed, candidates, arena);
  for (size_t i = 0; i < candidates.count; ++i) {
    __builtin_prefetch(slots_.as<uint64_t>() + Home(hashes[i + kPrefetchDistance]));
    ids[candidates[i]] = static_cast<uint32_t>(Probe(packed, candidates[i], hashes[i])) - 1;
  }
  return ids;
}

void KeyTable::Freeze() {
  if (!direct_.empty() || !IsDense(packer_, size_, kBitmapSparsity)) return;
  bitmap_.resize((size_t{1} << packer_.last_word_bits()) / 64 + 1);
  for (const uint64_t key : keys_) bitmap_[key / 64] |= uint64_t{1} << key % 64;
}

// With room at the end for prefetching to read.
const uint32_t* KeyTable::Hashes(Packed packed, Selection selection, Arena& arena) const {
  auto* hashes = arena.Filled<uint32_t>(selection.count + kPrefetchDistance, 0);
  for (size_t word = 0; word < packer_.words(); ++word) {
    const uint64_t* words = packed.words + word * packed.rows;
    for (size_t i = 0; i < selection.count; ++i) {
      hashes[i] = HashCombine(uint64_t{hashes[i]} * 0x9E3779B97F4A7C15, words[selection[i]]) >> 32;
    }
  }
  return hashes;
}

inline uint64_t& KeyTable::Probe(Packed packed, size_t row, uint32_t hash) const {
  const size_t words = packer_.words();
  const size_t last = (size_t{1} << slot_bits_) - 1;
  for (size_t index = Home(hash);; index = (index + 1) & last) {
    uint64_t& slot = slots_.as<uint64_t>()[index];
    if (slot == 0) return slot;
    if (slot >> 32 != hash) continue;
    const uint64_t* key = &keys_[(static_cast<uint32_t>(slot) - 1) * words];
    size_t word = 0;
    while (word < words && key[word] == packed.words[word * packed.rows + row]) ++word;
    if (word == words) return slot;
  }
}

// Keeps at least half the slots empty.
void KeyTable::Reserve(size_t keys) {
  if (2 * keys <= size_t{1} << slot_bits_) return;
  const size_t old_count = slots_.empty() ? 0 : size_t{1} << slot_bits_;
  slot_bits_ = std::bit_width(2 * keys);
  const Buffer old = std::exchange(slots_, Buffer::Zeroed(sizeof(uint64_t) << slot_bits_));
  auto* slots = slots_.as<uint64_t>();
  const size_t last = (size_t{1} << slot_bits_) - 1;
  for (const uint64_t slot : std::span(old.as<uint64_t>(), old_count)) {
    if (slot == 0) continue;
    size_t index = Home(slot >> 32);
    while (slots[index] != 0) index = (index + 1) & last;
    slots[index] = slot;
  }
}

}  // namespace qe::vectorized
