#include "engine/io/parquet/run_decoder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include "engine/io/parquet/page_reader.h"

namespace qe::parquet {
namespace {

#if defined(__x86_64__)

// A wider value may straddle five bytes.
constexpr size_t kMaxVectorWidth = 25;
// UnpackGroups reads no further than this from the start of a group.
constexpr size_t kVectorReach = 32;

// For each of a group's eight values, the four bytes that hold it, and the bits below it there.
// The second four count their bytes from the one in which the fifth value starts.
struct GroupLayout {
  std::array<uint8_t, 32> bytes;
  std::array<uint32_t, 8> shifts;
};

constexpr auto kGroupLayouts = [] {
  std::array<GroupLayout, kMaxVectorWidth + 1> layouts{};
  for (size_t width = 0; width <= kMaxVectorWidth; ++width) {
    for (size_t i = 0; i < 8; ++i) {
      const size_t bit = i * width - (i < 4 ? 0 : width / 2 * 8);
      layouts[width].shifts[i] = bit % 8;
      for (size_t byte = 0; byte < 4; ++byte) layouts[width].bytes[4 * i + byte] = bit / 8 + byte;
    }
  }
  return layouts;
}();

// NOLINTBEGIN(portability-simd-intrinsics)
[[gnu::target("avx2")]] void UnpackGroups(const uint8_t* in, size_t width, size_t groups,
                                          uint32_t* out) {
  const GroupLayout& layout = kGroupLayouts[width];
  const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(layout.bytes.data()));
  const __m256i shifts = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(layout.shifts.data()));
  const __m256i mask = _mm256_set1_epi32((1 << width) - 1);
  for (; groups > 0; --groups, in += width, out += 8) {
    const __m256i both = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(in + width / 2),
                                             reinterpret_cast<const __m128i*>(in));
    const __m256i values = _mm256_srlv_epi32(_mm256_shuffle_epi8(both, bytes), shifts);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out), _mm256_and_si256(values, mask));
  }
}
// NOLINTEND(portability-simd-intrinsics)

#endif

// For each byte of levels, its eight rows' bytes.
constexpr auto kNullsOfLevels = [] {
  std::array<uint64_t, 256> nulls{};
  for (size_t levels = 0; levels < nulls.size(); ++levels) {
    for (size_t bit = 0; bit < 8; ++bit) nulls[levels] |= uint64_t{~levels >> bit & 1} << 8 * bit;
  }
  return nulls;
}();

size_t CountSetBits(const uint8_t* bits, size_t begin, size_t end) {
  size_t count = 0;
  for (; begin < end && begin % 8 != 0; ++begin) count += bits[begin / 8] >> begin % 8 & 1;
  for (uint64_t word = 0; begin + 64 <= end; begin += 64) {
    std::memcpy(&word, bits + begin / 8, sizeof word);
    count += std::popcount(word);
  }
  for (; begin < end; begin += 8)
    count += std::popcount(bits[begin / 8] & ((1U << std::min<size_t>(end - begin, 8)) - 1));
  return count;
}

}  // namespace

RunDecoder::RunDecoder(std::string_view bytes, int width)
    : next_run_(reinterpret_cast<const uint8_t*>(bytes.data())),
      end_(next_run_ + bytes.size()),
      width_(width) {
  if (width_ > 32) FailCorrupt("a page's codes are wider than 32 bits");
}

inline void RunDecoder::StartRun() {
  uint64_t header = 0;
  for (int shift = 0;; shift += 7) {
    if (next_run_ == end_ || shift > 28) FailCorrupt("a page has too few values");
    header |= uint64_t{*next_run_ & 0x7fU} << shift;
    if (*next_run_++ < 0x80) break;
  }
  const size_t available = end_ - next_run_;
  index_ = 0;
  if (header % 2 == 1 && width_ > 0) {
    // Some writers leave out the padding of the last group.
    const size_t bytes = header / 2 * width_;
    left_ = bytes <= available ? header / 2 * 8 : available * 8 / width_;
    packed_ = next_run_;
    next_run_ += std::min(bytes, available);
    return;
  }
  const size_t bytes = (width_ + 7) / 8;
  if (bytes > available) FailCorrupt("a page has too few values");
  left_ = header % 2 == 1 ? header / 2 * 8 : header / 2;
  packed_ = nullptr;
  value_ = 0;
  for (size_t i = 0; i < bytes; ++i) value_ |= uint32_t{*next_run_++} << 8 * i;
  if (uint64_t{value_} >> width_ != 0) FailCorrupt("a value is too wide for its page");
}

template <typename Repeated, typename Packed>
void RunDecoder::ForEachStretch(size_t count, Repeated repeated, Packed packed) {
  for (size_t done = 0; done < count;) {
    while (left_ == 0) StartRun();
    const size_t stretch = std::min(left_, count - done);
    packed_ == nullptr ? repeated(done, stretch) : packed(done, stretch);
    done += stretch;
    index_ += stretch;
    left_ -= stretch;
  }
}

inline uint32_t RunDecoder::PackedAt(size_t index) const {
  const size_t bit = index * width_;
  const uint8_t* first = packed_ + bit / 8;
  uint64_t word = 0;
  if (end_ - first >= 8) {
    std::memcpy(&word, first, 8);
  } else {
    std::memcpy(&word, first, end_ - first);
  }
  return word >> bit % 8 & ((uint64_t{1} << width_) - 1);
}

inline void RunDecoder::Unpack(uint32_t* out, size_t count) const {
  size_t done = 0;
#if defined(__x86_64__)
  if (width_ <= kMaxVectorWidth && __builtin_cpu_supports("avx2")) {
    for (; done < count && (index_ + done) % 8 != 0; ++done) out[done] = PackedAt(index_ + done);
    const uint8_t* in = packed_ + (index_ + done) / 8 * width_;
    const size_t available = end_ - in;
    size_t groups = (count - done + 7) / 8;
    if (groups * width_ + kVectorReach > available)
      groups = available < kVectorReach ? 0 : (available - kVectorReach) / width_;
    UnpackGroups(in, width_, groups, out + done);
    done += 8 * groups;
  }
#endif
  for (; done < count; ++done) out[done] = PackedAt(index_ + done);
}

void RunDecoder::Read(uint32_t* out, size_t count) {
  ForEachStretch(
      count,
      [&](size_t done, size_t stretch) {
        // Whole groups, since short runs of every length would defeat the branch predictor.
        const uint32_t value = value_;
        for (size_t i = 0; i < stretch; i += kSlack) std::fill_n(out + done + i, kSlack, value);
      },
      [&](size_t done, size_t stretch) { Unpack(out + done, stretch); });
}

void RunDecoder::Skip(size_t count) {
  const auto nothing = [](size_t /*done*/, size_t /*stretch*/) {};
  ForEachStretch(count, nothing, nothing);
}

size_t RunDecoder::ReadNulls(uint8_t* nulls, size_t count) {
  size_t present = 0;
  ForEachStretch(
      count,
      [&](size_t done, size_t stretch) {
        std::memset(nulls + done, value_ == 0 ? 1 : 0, stretch);
        present += value_ * stretch;
      },
      [&](size_t done, size_t stretch) {
        const uint8_t* bits = packed_;
        const size_t end = index_ + stretch;
        present += CountSetBits(bits, index_, end);
        for (size_t bit = index_; bit < end;) {
          if (bit % 8 == 0 && bit + 8 <= end) {
            std::memcpy(nulls + done, &kNullsOfLevels[bits[bit / 8]], 8);
            done += 8;
            bit += 8;
          } else {
            nulls[done++] = ~bits[bit / 8] >> bit % 8 & 1;
            ++bit;
          }
        }
      });
  return present;
}

size_t RunDecoder::SkipNulls(size_t count) {
  size_t present = 0;
  ForEachStretch(
      count, [&](size_t /*done*/, size_t stretch) { present += value_ * stretch; },
      [&](size_t /*done*/, size_t stretch) {
        present += CountSetBits(packed_, index_, index_ + stretch);
      });
  return present;
}

}  // namespace qe::parquet
