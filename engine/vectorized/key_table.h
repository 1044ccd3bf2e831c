// Numbers distinct keys 0, 1, 2, ... in order of first appearance, for joins, groups and IN lists.
// It is never iterated, so no hash value can reach a result.
#pragma once

#include <span>
#include <vector>

#include "engine/vectorized/key_packer.h"

namespace qe::vectorized {

class KeyTable {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  // If there are few possible keys beside the expected ones, they index an array directly.
  KeyTable(const std::vector<KeyShape>& shapes, size_t expected_keys);

  size_t size() const { return size_; }

  // These two return each row's id. Every key must lie within its shape's range.
  const uint32_t* Insert(std::span<const Vector> keys, size_t rows, Arena& arena);
  uint32_t* Find(std::span<const Vector> keys, size_t rows, Arena& arena) const;

  // Inserts, and returns the rows that were the first with their key.
  Selection InsertNew(std::span<const Vector> keys, size_t rows, Arena& arena);
  // Those rows, from what Insert returned when the table had `known` keys.
  static Selection FirstRowsOfNew(const uint32_t* ids, size_t rows, size_t known, Arena& arena);

  // After the last Insert: where it pays, adds a bitmap of the keys, which answers for absent
  // ones from the cache.
  void Freeze();

 private:
  // A batch of packed keys.
  struct Packed {
    const uint64_t* words;
    size_t rows;
  };

  const uint32_t* Hashes(Packed packed, Selection selection, Arena& arena) const;
  size_t Home(uint64_t hash) const { return hash << 32 >> (64 - slot_bits_); }
  // The slot that holds the row's key, or the empty one where it belongs.
  uint64_t& Probe(Packed packed, size_t row, uint32_t hash) const;
  void Reserve(size_t keys);

  KeyPacker packer_;
  size_t size_ = 0;
  Buffer direct_;  // By packed key: its id plus 1.
  Buffer slots_;   // A hash in the high half, and an id plus 1 in the low.
  int slot_bits_ = 0;
  std::vector<uint64_t> keys_;  // By id.
  std::vector<uint64_t> bitmap_;
};

}  // namespace qe::vectorized
