#include "engine/vectorized/operators/sort_words.h"

#include <bit>
#include <cstring>
#include <mutex>

namespace qe::vectorized {
namespace {

constexpr size_t kTextBytes = 7;
constexpr uint64_t kSignBit = uint64_t{1} << 63;

// A string's word ends in a byte from 1 to 9 for how many it has left, which leaves 0 and 255 to
// NULL.
uint64_t LengthByte(size_t left, bool descending) {
  const size_t capped = std::min(left, kTextBytes + 1);
  return descending ? kTextBytes + 2 - capped : capped + 1;
}

// The first eight bytes, or zeros past the end, as a number.
uint64_t Leading(std::string_view text) {
  uint64_t bytes = 0;
  if (text.size() >= sizeof bytes) {
    std::memcpy(&bytes, text.data(), sizeof bytes);
  } else {
    for (size_t i = 0; i < text.size(); ++i)
      bytes |= uint64_t{static_cast<uint8_t>(text[i])} << 8 * i;
  }
  return __builtin_bswap64(bytes);
}

uint64_t Leading(const StringRef& text, size_t offset) {
  if (!text.is_inline()) return Leading(text.view().substr(offset));
  const UInt128 bytes = UInt128{text.tail()} << 32 | text.head() >> 32;
  return __builtin_bswap64(static_cast<uint64_t>(bytes >> 8 * offset));
}

// Empty if all are NULL.
template <typename T>
std::optional<Range> RangeOfValues(const Vector& vector, size_t rows, const Threads& threads) {
  std::optional<Range> all;
  std::mutex mutex;
  threads.ForEachVector(rows, [&](size_t begin, size_t count, Arena& arena) {
    const Vector slice = Sliced(vector, begin);
    const Selection present = SelectPresent(slice, count, arena);
    if (present.count == 0) return;
    const T* values = Gathered(slice.as<T>(), present, arena);
    auto min = Ordered(values[0]);
    auto max = min;
    for (size_t i = 0; i < present.count; ++i) {
      min = std::min(min, Ordered(values[i]));
      max = std::max(max, Ordered(values[i]));
    }
    const std::lock_guard lock(mutex);
    all = all.value_or(Range{min, max}).Hull({min, max});
  });
  return all;
}

}  // namespace

SortWords::SortWords(std::span<const SortKey> keys, std::span<const Vector> vectors, size_t rows,
                     const Threads& threads) {
  for (size_t i = 0; i < keys.size(); ++i) {
    Field field{vectors[i], keys[i].descending, keys[i].nulls_first};
    Dispatch(field.vector.representation, [&]<typename T>() {
      if constexpr (std::is_same_v<T, StringRef>) {
        levels_.push_back({field});
        free_bits_ = 0;
      } else if (const std::optional<Range> range = RangeOfValues<T>(field.vector, rows, threads)) {
        field.range = *range;
        const UInt128 largest =
            static_cast<UInt128>(range->max) - range->min + (field.vector.nulls != nullptr ? 1 : 0);
        for (const int dropped : {64, 0}) {
          field.dropped_bits = dropped;
          field.bits = largest >> dropped > UINT64_MAX
                           ? 64
                           : std::bit_width(static_cast<uint64_t>(largest >> dropped));
          Add(field);
        }
      }
    });
  }
}

void SortWords::Add(const Field& field) {
  if (field.bits == 0) return;
  if (field.bits > free_bits_) {
    levels_.emplace_back();
    free_bits_ = 64;
  }
  levels_.back().push_back(field);
  free_bits_ -= field.bits;
}

std::optional<SortWords::Cursor> SortWords::After(Cursor cursor, uint64_t word) const {
  const Field& field = levels_[cursor.level][0];
  if (field.vector.representation == Representation::kString &&
      (word & 0xFF) == LengthByte(SIZE_MAX, field.descending)) {
    return Cursor{cursor.level, static_cast<uint32_t>(cursor.offset + kTextBytes)};
  }
  return At(cursor.level + 1);
}

void SortWords::Load(Cursor cursor, std::span<SortEntry> entries) const {
  for (SortEntry& entry : entries) entry.word = 0;
  for (const Field& field : levels_[cursor.level]) {
    Dispatch(field.vector.representation, [&]<typename T>() {
      if constexpr (std::is_same_v<T, StringRef>) {
        LoadText(field, cursor.offset, entries);
      } else {
        AppendNumbers<T>(field, entries);
      }
    });
  }
}

template <typename T>
void SortWords::AppendNumbers(const Field& given, std::span<SortEntry> entries) {
  const Field field = given;  // No store to an entry can change a copy.
  const auto min = static_cast<UInt128>(field.range.min);
  const auto max = static_cast<UInt128>(field.range.max);
  const UInt128 first = field.vector.nulls != nullptr && field.nulls_first ? 1 : 0;
  const UInt128 null = field.nulls_first ? 0 : max - min + 1;
  for (SortEntry& entry : entries) {
    const auto value = static_cast<UInt128>(Int128{Ordered(field.vector.as<T>()[entry.row])});
    const UInt128 code = field.vector.IsNull(entry.row) ? null
                         : field.descending             ? max - value + first
                                                        : value - min + first;
    entry.word = entry.word << (field.bits - 1) << 1 |
                 static_cast<uint64_t>(field.dropped_bits == 0 ? code : code >> 64);
  }
}

void SortWords::LoadText(const Field& field, size_t offset, std::span<SortEntry> entries) {
  const uint64_t flip = field.descending ? UINT64_MAX : 0;
  const uint64_t null = field.nulls_first ? 0 : UINT64_MAX;
  const auto* texts = field.vector.as<StringRef>();
  const auto text_at = [&](size_t i) {
    return texts + entries[std::min(i, entries.size() - 1)].row;
  };
  for (size_t i = 0; i < entries.size(); ++i) {
    // A long string is two cache misses away.
    constexpr size_t kAhead = 16;
    __builtin_prefetch(text_at(i + 2 * kAhead));
    __builtin_prefetch(std::bit_cast<const char*>(text_at(i + kAhead)->tail() + offset));
    SortEntry& entry = entries[i];
    const StringRef& text = texts[entry.row];
    entry.word = field.vector.IsNull(entry.row)
                     ? null
                     : ((Leading(text, offset) ^ flip) & ~uint64_t{0xFF}) |
                           LengthByte(text.size() - offset, field.descending);
  }
}

const uint64_t* CoarseSortWords(const SortKey& key, const Vector& vector, size_t rows,
                                Arena& arena) {
  auto* words = arena.Allocate<uint64_t>(rows);
  Dispatch(vector.representation, [&, flip = key.descending ? UINT64_MAX : 0]<typename T>() {
    const T* values = vector.as<T>();
    for (size_t row = 0; row < rows; ++row) {
      if constexpr (std::is_same_v<T, StringRef>) {
        words[row] = Leading(values[row], 0) ^ flip;
      } else {
        const Int128 number = std::clamp<Int128>(Ordered(values[row]), INT64_MIN, INT64_MAX);
        words[row] = static_cast<uint64_t>(number) ^ kSignBit ^ flip;
      }
    }
  });
  for (size_t row = 0; vector.nulls != nullptr && row < rows; ++row) {
    if (vector.nulls[row] != 0) words[row] = key.nulls_first ? 0 : UINT64_MAX;
  }
  return words;
}

}  // namespace qe::vectorized
