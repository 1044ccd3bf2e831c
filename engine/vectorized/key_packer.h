// Turns keys of any types into a few 64-bit words. Proven ranges decide how many bits each column
// takes, so most keys fit in one word.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/plan/properties/properties.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

struct KeyShape {
  Representation representation;
  Range range;
  bool nullable;

  // A failed row counts as NULL.
  static KeyShape Of(DataType type, const Facts& facts) {
    return {RepresentationOf(type, facts.range), facts.range, !facts.not_null || facts.can_fail};
  }
};

// A batch of keys, word by word. A key that is kept has its words side by side instead.
struct PackedKeys {
  const uint64_t* words;
  size_t rows;

  uint64_t At(size_t row, size_t word) const { return words[word * rows + row]; }
};

// NULL equals NULL here. Equal keys have equal words, but for the pointer of a long string.
class KeyPacker {
 public:
  static constexpr size_t kSpareHashes = 16;

  explicit KeyPacker(const std::vector<KeyShape>& shapes);

  size_t words() const { return words_; }
  // Every packed key is a number below this. It is SIZE_MAX if keys take more than 32 bits.
  size_t possible_keys() const { return hash_is_key() ? size_t{1} << used_bits_ : SIZE_MAX; }
  // Whether keys with equal hashes are equal.
  bool hash_is_key() const { return words_ == 1 && used_bits_ <= 32; }

  PackedKeys Pack(std::span<const Vector> keys, size_t rows, Arena& arena) const;
  // Returns each key's hash, followed by kSpareHashes zeros so that prefetching can read ahead.
  uint32_t* Hashes(PackedKeys keys, Arena& arena) const;

  // Copies a key to `kept`, and its long strings to `strings` if that is given.
  void Keep(PackedKeys keys, size_t row, uint64_t* kept, Arena* strings) const {
    for (size_t word = 0; word < words_; ++word) kept[word] = keys.At(row, word);
    if (strings != nullptr && !long_texts_.empty()) OwnStrings(kept, *strings);
  }
  void PrefetchStrings(const uint64_t* kept) const {
    for (size_t word = 0; word < long_texts_.size(); ++word) {
      if (long_texts_[word] != 0) __builtin_prefetch(std::bit_cast<const char*>(kept[word]));
    }
  }
  bool Equal(PackedKeys keys, size_t row, const uint64_t* kept) const {
    for (size_t word = 0; word < words_; ++word) {
      if (kept[word] != keys.At(row, word) && !IsSameText(keys, row, kept, word)) return false;
    }
    return true;
  }

 private:
  struct Field {
    size_t word;
    int shift;
  };
  struct Layout {
    KeyShape shape;
    std::optional<Field> null;
    Field low;
    std::optional<Field> high;  // If the value takes two whole words.
  };

  Field Place(int bits);
  template <typename T>
  void PackColumn(const Layout& layout, const Vector& key, size_t rows, uint64_t* words) const;
  void OwnStrings(uint64_t* kept, Arena& strings) const;
  bool IsSameText(PackedKeys keys, size_t row, const uint64_t* kept, size_t word) const;

  std::vector<Layout> layouts_;
  size_t words_ = 1;
  int used_bits_ = 0;
  std::vector<uint8_t> long_texts_;  // By word: whether it may be a pointer. Empty if none may.
};

}  // namespace qe::vectorized
