// A KeyTable maps keys to 32-bit ids, for joins, groupings and IN lists.
//
// A key is one row's values in the key columns. The table stores no payload: its owner keeps rows
// or aggregate states in arrays, and indexes those by id. A table is made in one of two ways, which
// number the keys differently:
//
//   the keys of five rows           'x' 'y' 'x' 'z' 'y'
//   growing, as for GROUP BY         0   1   0   2   1    ids count the distinct keys
//   built at once, as for a join     0   1   0   3   1    an id is the key's first row
//
// Each key column has a KeyShape, with a proven range that all of its values must lie in, even
// those given to Find. KeyPacker uses the ranges to pack a key into few bits, and the number of
// possible packed keys then decides the layout:
//
//   direct   The keys are dense, so a packed key indexes an array of ids.
//   ranked   They are sparser, but all known at once. A bitmap marks the keys that are present,
//            and a key's rank among those indexes the array.
//   hashed   All other keys go to a hash table with linear probing.
//
// The table is never iterated, so no hash value can affect a result. A growing table copies its
// long strings, while one built at once points at the caller's. Returned ids live in the caller's
// arena. Threads may call Find at once, but Insert needs the table to itself.
#pragma once

#include <span>
#include <vector>

#include "engine/vectorized/key_packer.h"
#include "engine/vectorized/threads.h"

namespace qe::vectorized {

class KeyTable {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  // Makes a growing table, to Insert into. Ids are 0, 1, 2, ... in order of first appearance.
  KeyTable(const std::vector<KeyShape>& shapes, size_t expected_keys, VectorSettings settings);
  // Builds a table of all these rows at once, on all threads. A key's id is its first row. The
  // rows' long strings must outlive the table.
  KeyTable(const std::vector<KeyShape>& shapes, std::span<const Vector> keys, size_t rows,
           const Threads& threads);

  // About how much memory a table takes: one that is built at once, and one key of a growing one.
  static size_t BytesToBuild(const std::vector<KeyShape>& shapes, size_t rows);
  static constexpr size_t kGrowingBytesPerKey = 64;
  size_t held_bytes() const {
    return direct_.size() + ranks_.size() + slots_.size() + keys_.size() + strings_.bytes();
  }

  // Returns the id of each row's key, or kAbsent.
  uint32_t* Find(std::span<const Vector> keys, size_t rows, Arena& arena) const;

  // Whether two rows have the same key, in a table that was built at once.
  bool has_repeats() const { return has_repeats_; }

  // The remaining methods are for a growing table.
  size_t size() const { return size_; }
  const uint32_t* Insert(std::span<const Vector> keys, size_t rows, Arena& arena);
  // Inserts, and returns the rows that were the first with their key.
  Selection InsertNew(std::span<const Vector> keys, size_t rows, Arena& arena);
  // Finds the same rows as InsertNew, from the `ids` that Insert returned when the table had
  // `known` keys.
  static Selection FirstRowsOfNew(const uint32_t* ids, size_t rows, size_t known, Arena& arena);

 private:
  class Builder;

  // Sixty-four possible keys, and how many present ones come before them.
  struct [[gnu::packed]] Ranks {
    uint64_t present;
    uint32_t before;
  };

  // Returns each row's index in direct_. If the keys are ranked, an absent key's index is 0.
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

  // Under stress, only a few bits of each hash are left.
  const uint32_t* Hashes(PackedKeys packed, Arena& arena) const;
  // Whether a test may force an array with an entry for each possible key.
  bool CanForceArray() const { return packer_.possible_keys() <= size_t{1} << 17; }

  VectorSettings settings_;
  KeyPacker packer_;
  size_t size_ = 0;
  bool has_repeats_ = false;
  Buffer direct_;  // Each entry is an id plus 1, or 0 for an absent key.
  Buffer ranks_;
  Buffer slots_;  // A hash in the high half, and an id plus 1 in the low.
  int slot_bits_ = 0;
  Buffer keys_;  // The packed keys of a hashed table, by id.
  Arena strings_;
};

}  // namespace qe::vectorized
