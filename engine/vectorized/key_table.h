// Finds an id by its key, for joins, groups and IN lists. It is never iterated, so no hash value
// can reach a result. Every key must lie within its shape's range.
//
// Dense keys index an array. Sparse ones do so by their rank in a bitmap, if they are all known
// beforehand. Only the others are hashed.
#pragma once

#include <span>
#include <vector>

#include "engine/vectorized/key_packer.h"
#include "engine/vectorized/threads.h"

namespace qe::vectorized {

class KeyTable {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  // Empty, to Insert into: ids are 0, 1, 2, ... in order of first appearance.
  KeyTable(const std::vector<KeyShape>& shapes, size_t expected_keys);
  // Of all these rows at once, on all threads: a key's id is its first row. Their long strings must
  // outlive the table.
  KeyTable(const std::vector<KeyShape>& shapes, std::span<const Vector> keys, size_t rows,
           const Threads& threads);

  // Each row's id, or kAbsent.
  uint32_t* Find(std::span<const Vector> keys, size_t rows, Arena& arena) const;

  // For a table of rows: whether some two have the same key.
  bool has_repeats() const { return has_repeats_; }

  // The rest is for a table that started empty.
  size_t size() const { return size_; }
  const uint32_t* Insert(std::span<const Vector> keys, size_t rows, Arena& arena);
  // Inserts, and returns the rows that were the first with their key.
  Selection InsertNew(std::span<const Vector> keys, size_t rows, Arena& arena);
  // Those rows, from what Insert returned when the table had `known` keys.
  static Selection FirstRowsOfNew(const uint32_t* ids, size_t rows, size_t known, Arena& arena);

 private:
  class Builder;

  // Sixty-four possible keys, and how many present ones come before them.
  struct [[gnu::packed]] Ranks {
    uint64_t present;
    uint32_t before;
  };

  // Each row's place in direct_. If the keys are ranked, an absent one's is 0.
  PackedKeys Places(PackedKeys packed, Arena& arena) const;
  size_t Home(uint64_t hash) const { return hash << 32 >> (64 - slot_bits_); }
  size_t After(size_t slot) const { return (slot + 1) & ((size_t{1} << slot_bits_) - 1); }
  uint64_t* KeyOf(uint32_t id) const { return keys_.as<uint64_t>() + id * packer_.words(); }
  bool Holds(uint64_t slot, PackedKeys packed, size_t row, uint32_t hash) const {
    return slot >> 32 == hash &&
           (packer_.hash_is_key() || packer_.Equal(packed, row, KeyOf(slot - 1)));
  }
  // The slot that holds the row's key, or the empty one where it belongs.
  uint64_t& Probe(PackedKeys packed, size_t row, uint32_t hash) const;
  const uint32_t* InsertPacked(PackedKeys packed, Arena& arena);
  void FindHashed(PackedKeys packed, const uint32_t* hashes, uint32_t* ids) const;
  void Reserve(size_t keys);
  void BecomeDirect();

  KeyPacker packer_;
  size_t size_ = 0;
  bool has_repeats_ = false;
  Buffer direct_;  // An id plus 1.
  Buffer ranks_;
  Buffer slots_;  // A hash in the high half, and an id plus 1 in the low.
  int slot_bits_ = 0;
  Buffer keys_;  // By id, beside the slots.
  Arena strings_;
};

}  // namespace qe::vectorized
