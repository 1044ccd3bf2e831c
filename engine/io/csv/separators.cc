#include "engine/io/csv/separators.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include "engine/io/text/text_field.h"

namespace qe {
namespace {

constexpr size_t kBlockSize = 64;
static_assert(kBlockSize <= kFieldPadding);

// These two hold 64 bytes, and give the mask of those that are equal to a character.
class PortableBlock {
 public:
  explicit PortableBlock(const char* bytes) { std::memcpy(words_.data(), bytes, kBlockSize); }

  uint64_t Equal(char c) const {
    constexpr uint64_t kOnes = 0x0101010101010101;
    constexpr uint64_t kLowBits = 0x7F * kOnes;
    constexpr uint64_t kGathersHighBits = 0x0002040810204081;
    uint64_t mask = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      const uint64_t differs = words_[i] ^ (static_cast<uint8_t>(c) * kOnes);
      const uint64_t zeros = ~(((differs & kLowBits) + kLowBits) | differs | kLowBits);
      mask |= zeros * kGathersHighBits >> 56 << 8 * i;
    }
    return mask;
  }

  // Each bit of the result is the XOR of that bit and all below it.
  static uint64_t RunningXor(uint64_t bits) {
    for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
    return bits;
  }

 private:
  std::array<uint64_t, 8> words_{};
};

#if defined(__x86_64__)
class Avx2Block {
 public:
  explicit Avx2Block(const char* bytes) : halves_(reinterpret_cast<const __m256i_u*>(bytes)) {}

  [[gnu::target("avx2")]] uint64_t Equal(char c) const {
    const __m256i wanted = _mm256_set1_epi8(c);
    const uint32_t low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(halves_[0], wanted));
    const uint32_t high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(halves_[1], wanted));
    return low | uint64_t{high} << 32;
  }

  [[gnu::target("pclmul")]] static uint64_t RunningXor(uint64_t bits) {
    return _mm_cvtsi128_si64(
        _mm_clmulepi64_si128(_mm_cvtsi64_si128(static_cast<int64_t>(bits)), _mm_set1_epi8(-1), 0));
  }

 private:
  const __m256i_u* halves_;
};

template <typename Loop>
[[gnu::target("avx2,bmi,bmi2,popcnt,pclmul"), gnu::flatten]] void RunWithAvx2Block(Loop loop) {
  loop();
}

bool HasAvx2Block() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("pclmul");
}
#endif

// The bits below the lowest one that is set, or all if none is.
uint64_t BelowLowest(uint64_t bits) { return ~bits & (bits - 1); }

// For each byte, the numbers of the bits that it has set.
constexpr auto kSetBits = [] {
  std::array<std::array<uint16_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned bits = byte, count = 0; bits != 0; bits &= bits - 1)
      table[byte][count++] = std::countr_zero(bits);
  }
  return table;
}();

using Lanes = uint16_t __attribute__((vector_size(16)));

// Writes the position of each set bit, and up to 8 values more. It has no branch, since none could
// be predicted. Each lane of `offsets` has the block's position, and is moved on to the next block.
uint16_t* WritePositions(uint64_t bits, Lanes& offsets, uint16_t* to) {
#pragma GCC unroll 8
  for (int shift = 0; shift < 64; shift += 8, offsets += 8) {
    const uint64_t byte = bits >> shift & 0xFF;
    const Lanes positions = std::bit_cast<Lanes>(kSetBits[byte]) + offsets;
    std::memcpy(to, &positions, sizeof positions);
    to += std::popcount(byte);
  }
  return to;
}

}  // namespace

template <typename Block>
void CsvSeparators::IndexBy(std::string_view text) {
  const Marks marks = marks_;
  auto* const first_position = positions_.as<uint16_t>();
  uint16_t* position = first_position;
  auto* line_end = line_ends_.as<uint16_t>();
  // What the byte before the block was, in the lowest bit. `was_inside` has it in every bit.
  uint64_t was_boundary = 1;
  uint64_t was_closing = 0;
  uint64_t was_return = 0;
  uint64_t was_inside = 0;
  uint64_t doubled = 0;
  Lanes offsets{};
  for (size_t base = 0; base < text.size(); base += kBlockSize) {
    const Block block(text.data() + base);
    const uint64_t returns = block.Equal('\r');
    const uint64_t feeds = block.Equal('\n');
    const uint64_t delimiters = block.Equal(marks.delimiter);
    const uint64_t quotes = marks.quote == 0 ? 0 : block.Equal(marks.quote);
    const uint64_t boundaries = returns | feeds | delimiters;

    const uint64_t inside = Block::RunningXor(quotes) ^ was_inside;
    const uint64_t opening = quotes & inside;
    const uint64_t closing = quotes & ~inside;
    const uint64_t after_closing = closing << 1 | was_closing;
    uint64_t stops = (opening & ~(boundaries << 1 | was_boundary | after_closing)) |
                     (after_closing & ~(boundaries | opening));
    if (marks.stops_at_quoted_line_break) stops |= (returns | feeds) & inside;
    if (text.size() - base < kBlockSize) stops |= uint64_t{1} << (text.size() - base);
    doubled |= after_closing & opening;

    const uint64_t outside = ~inside & BelowLowest(stops);
    uint64_t lines = (returns | (feeds & ~(returns << 1 | was_return))) & outside;
    const uint64_t separators = lines | (delimiters & outside);
    const size_t before = position - first_position;
    uint16_t* const last_line_end = line_end + std::popcount(lines);
    // The first is written even if there is none, which saves most blocks a branch.
    do {
      *line_end++ = before + std::popcount(separators & (lines ^ (lines - 1)));
      lines &= lines - 1;
    } while (lines != 0);
    line_end = last_line_end;
    position = WritePositions(separators, offsets, position);
    if (stops != 0) break;

    was_boundary = boundaries >> 63;
    was_closing = closing >> 63;
    was_return = returns >> 63;
    was_inside = 0 - (inside >> 63);
  }
  lines_ = line_end - line_ends_.as<uint16_t>();
  may_have_doubled_quotes_ = doubled != 0;
}

void CsvSeparators::Index(std::string_view text, [[maybe_unused]] bool is_portable) {
  text = text.substr(0, kMostBytes);
  if (const size_t bytes = (text.size() + kBlockSize) * sizeof(uint16_t);
      positions_.size() < bytes) {
    line_ends_ = Buffer(bytes);
    positions_ = Buffer(bytes);
  }
#if defined(__x86_64__)
  if (!is_portable && HasAvx2Block())
    return RunWithAvx2Block([=, this] { IndexBy<Avx2Block>(text); });
#endif
  IndexBy<PortableBlock>(text);
}

}  // namespace qe
