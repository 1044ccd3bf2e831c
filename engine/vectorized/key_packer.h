// Turns keys of any types into a few 64-bit words that are equal exactly when the keys are.
// Proven ranges decide how many bits each column takes, so most keys fit in one word.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "engine/base/hash.h"
#include "engine/plan/properties.h"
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

// NULL equals NULL here.
class KeyPacker {
 public:
  explicit KeyPacker(const std::vector<KeyShape>& shapes);

  size_t words() const { return words_; }
  // How many of the last word's low bits are used.
  int last_word_bits() const { return used_bits_; }

  // Numbers the long strings among the keys. One without a number packs to no known key.
  void Intern(std::span<const Vector> keys, size_t rows);
  // Word w of row r is at [w * rows + r].
  const uint64_t* Pack(std::span<const Vector> keys, size_t rows, Arena& arena) const;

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
  struct StringHash {
    size_t operator()(std::string_view text) const { return HashBytes(text); }
  };

  Field Place(int bits);
  template <typename T>
  void PackColumn(const Layout& layout, const Vector& key, size_t rows, uint64_t* words) const;

  std::vector<Layout> layouts_;
  size_t words_ = 1;
  int used_bits_ = 0;
  absl::flat_hash_map<std::string_view, uint64_t, StringHash, std::equal_to<>> numbers_;
  Arena strings_;
};

}  // namespace qe::vectorized
