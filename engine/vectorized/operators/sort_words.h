// Sort keys as a sequence of 64-bit words that order as the keys do. Numbers take only the bits
// that their values need, so several share a word. A string gives a word for every seven bytes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/plan/model/operator.h"
#include "engine/vectorized/threads.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

struct [[gnu::packed]] SortEntry {
  uint64_t word;
  uint32_t row;
};

class SortWords {
 public:
  // Which word of the sequence.
  struct Cursor {
    uint32_t level = 0;
    uint32_t offset = 0;  // In a string.
  };

  SortWords(std::span<const SortKey> keys, std::span<const Vector> vectors, size_t rows,
            const Threads& threads);

  // Empty if all rows tie.
  std::optional<Cursor> First() const { return At(0); }
  // The next word to compare among the rows that tie with `word` at `cursor`. Empty if they tie
  // altogether.
  std::optional<Cursor> After(Cursor cursor, uint64_t word) const;
  // Sets each entry's word, by its row.
  void Load(Cursor cursor, std::span<SortEntry> entries) const;

 private:
  struct Field {
    Vector vector;
    bool descending;
    bool nulls_first;
    Range range;
    int bits = 0;
    int dropped_bits = 0;  // 64 in the first of two fields for one key.
  };
  // The fields of one level are either a single string, or numbers that share a word.
  using Level = std::vector<Field>;

  std::optional<Cursor> At(uint32_t level) const {
    return level < levels_.size() ? std::optional(Cursor{level}) : std::nullopt;
  }
  void Add(const Field& field);
  template <typename T>
  static void AppendNumbers(const Field& field, std::span<SortEntry> entries);
  static void LoadText(const Field& field, size_t offset, std::span<SortEntry> entries);

  std::vector<Level> levels_;
  int free_bits_ = 0;  // In the last level.
};

// A word for each row that never contradicts `key`, in any batch, though it may tie where the key
// does not.
const uint64_t* CoarseSortWords(const SortKey& key, const Vector& vector, size_t rows,
                                Arena& arena);

}  // namespace qe::vectorized
