#include "engine/vectorized/key_filter.h"

#include <bit>
#include <mutex>

#include "engine/base/simd.h"
#include "engine/vectorized/shared_bitmap.h"

namespace qe::vectorized {
namespace {

constexpr uint64_t kExactBitsPerKey = 256;
constexpr uint64_t kHashedBitsPerKey = 32;
constexpr uint64_t kCheapBits = 1 << 18;  // They fit in the nearest cache.
constexpr int64_t kMargin = 1 << 16;      // The values of an offset of two bytes.

// One pass without a branch, which neither decodes nor leaves a mask.
template <typename Code, typename PositionOf>
Selection Select(const Code* codes, PositionOf position_of, const uint64_t* bitmap, Selection rows,
                 Arena& arena) {
  auto* passing = arena.Allocate<uint32_t>(rows.count);
  return WithSimd([=] {
    size_t count = 0;
    const auto test = [&](uint32_t row) {
      const uint64_t position = position_of(codes[row]);
      passing[count] = row;
      count += bitmap[position / 64] >> position % 64 & 1;
    };
    if (rows.rows == nullptr) {
#pragma GCC unroll 4
      for (size_t row = 0; row < rows.count; ++row) test(row);
    } else {
      for (size_t i = 0; i < rows.count; ++i) test(rows.rows[i]);
    }
    return Selection{passing, count};
  });
}

}  // namespace

// Calls `visit` with the function from a value, less `base`, to its bit.
template <typename Visit>
auto KeyFilter::WithPositions(uint64_t base, Visit visit) const {
  if (hash_bits_ == 0) {
    return visit([shift = base - min_, outside = bits_](uint64_t code) {
      return std::min(code + shift, outside);
    });
  }
  return visit([base, shift = 64 - hash_bits_](uint64_t code) {
    return (base + code) * 0x9E3779B97F4A7C15 >> shift;
  });
}

KeyFilter::KeyFilter(const Pages& rows, size_t array, const Threads& threads) {
  const auto for_each_present = [&](auto visit) {
    threads.ForEach(rows.list().size(), [&](size_t page, Arena& arena) {
      const std::shared_ptr<const ColumnarBatch> data = rows.list()[page]->Read();
      for (size_t begin = 0; begin < data->rows; begin += threads.settings.vector_size) {
        const Arena::Scope scope(arena);
        const Vector slice = ViewOf(data->columns[array], begin);
        const size_t count = std::min(threads.settings.vector_size, data->rows - begin);
        const Selection present = SelectPresent(slice, count, arena);
        visit(std::span(Gathered(slice.as<int64_t>(), present, arena), present.count), arena);
      }
    });
  };
  std::mutex mutex;
  for_each_present([&](std::span<const int64_t> values, Arena& /*arena*/) {
    const auto [min, max] = Extremes(values);
    const std::lock_guard lock(mutex);
    min_ = std::min(min_, min);
    max_ = std::max(max_, max);
  });
  const uint64_t span = min_ > max_ ? 0 : static_cast<uint64_t>(max_) - min_;
  // A span that is too wide for a bit for each value leaves no choice.
  const auto bits_for = [&](uint64_t per_key) {
    // The bitmap gets at most an eighth of the available memory, which is a bit for each byte.
    return std::max(kCheapBits, std::min(rows.rows() * per_key, std::bit_floor(AvailableMemory())));
  };
  const bool is_wide = span >= bits_for(kExactBitsPerKey);
  if (threads.settings.Takes(FastPath::kKeyFilterHashed, is_wide) || is_wide)
    hash_bits_ = std::bit_width(bits_for(kHashedBitsPerKey) - 1);
  bits_ = hash_bits_ == 0 ? span + 1 : uint64_t{1} << hash_bits_;
  const size_t words = bits_ / 64 + 1;
  bitmap_ = Buffer::Zeroed(words * sizeof(uint64_t));
  for_each_present([&](std::span<const int64_t> values, Arena& arena) {
    auto* positions = arena.Allocate<uint64_t>(values.size());
    WithPositions(
        0, [&](auto position_of) { std::ranges::transform(values, positions, position_of); });
    MarkBits(positions, values.size(), bitmap_.as<uint64_t>());
  });
  distinct_keys_ = WithSimd([words, bitmap = bitmap_.as<uint64_t>()] {
    size_t count = 0;
    for (size_t i = 0; i < words; ++i) count += std::popcount(bitmap[i]);
    return count;
  });
  if (hash_bits_ == 0 && bits_ <= kMargin) {
    marks_ = Buffer::Zeroed(bits_ + 2 * kMargin);
    for (size_t word = 0; word < words; ++word) {
      for (uint64_t bits = bitmap_.as<uint64_t>()[word]; bits != 0; bits &= bits - 1)
        marks_.as<uint8_t>()[kMargin + word * 64 + std::countr_zero(bits)] = 1;
    }
  }
}

template <typename Offset>
Selection KeyFilter::Marked(const Offset* offsets, Int128 base, size_t rows, Arena& arena) const {
  auto* mask = arena.Allocate<uint8_t>(rows);
  // A base that is further from the keys than a margin finds only zeros at the margin, too.
  const auto first = static_cast<int64_t>(std::clamp<Int128>(base - min_, -kMargin, bits_));
  const uint8_t* marks = marks_.as<uint8_t>() + kMargin + first;
#pragma GCC unroll 8
  for (size_t row = 0; row < rows; ++row) mask[row] = marks[offsets[row]];
  return SelectMarked(mask, rows, arena);
}

Selection KeyFilter::Passing(SplitReader& reader, size_t column, Selection rows,
                             Arena& arena) const {
  Selection passing{};
  const auto select = [&](const auto* codes, uint64_t base, Selection among) {
    WithPositions(base, [&](auto position_of) {
      passing = Select(codes, position_of, bitmap_.as<uint64_t>(), among, arena);
    });
  };
  if (const std::optional<NarrowIntegers> narrow = reader.Narrow(column)) {
    narrow->WithOffsets([&](const auto* offsets) {
      if (sizeof *offsets <= 2 && rows.rows == nullptr && !marks_.empty()) {
        passing = Marked(offsets, narrow->base, rows.count, arena);
      } else {
        select(offsets, narrow->base, rows);
      }
    });
    return passing;
  }
  const void* values = reader.Values(column, Representation::kInt64, rows, arena).values;
  select(static_cast<const uint64_t*>(values), 0, {nullptr, rows.count});
  return Composed(rows, passing, arena);
}

}  // namespace qe::vectorized
