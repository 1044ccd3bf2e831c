// Tests sixteen bytes at once. Each method gives a mask, whose lowest bit is the first byte's.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace qe {

class ByteMasks {
 public:
  static constexpr size_t kBytes = 16;

  explicit ByteMasks(const char* bytes) : bytes_(bytes) {}

  uint32_t Equal(char c) const { return EqualWith(0, c); }
  // Given a brace, it also finds the square bracket that faces the same way.
  uint32_t Bracket(char brace) const { return EqualWith('{' - '[', brace); }
  uint32_t Digits() const { return Below('9' + 1) & ~Below('0'); }

#if defined(__SSE2__)
  uint32_t SameAs(ByteMasks other) const {
    return _mm_movemask_epi8(_mm_cmpeq_epi8(Load(), other.Load()));
  }
  uint32_t Below(char c) const {
    const __m128i least = _mm_min_epu8(Load(), _mm_set1_epi8(static_cast<char>(c - 1)));
    return _mm_movemask_epi8(_mm_cmpeq_epi8(least, Load()));
  }

 private:
  __m128i Load() const { return _mm_loadu_si128(reinterpret_cast<const __m128i_u*>(bytes_)); }
  uint32_t EqualWith(char bits, char c) const {
    return _mm_movemask_epi8(
        _mm_cmpeq_epi8(_mm_or_si128(Load(), _mm_set1_epi8(bits)), _mm_set1_epi8(c)));
  }
#else
  uint32_t SameAs(ByteMasks other) const {
    return Those([&](size_t i) { return bytes_[i] == other.bytes_[i]; });
  }
  uint32_t Below(char c) const {
    return Those([&](size_t i) { return static_cast<uint8_t>(bytes_[i]) < c; });
  }

 private:
  template <typename Test>
  static uint32_t Those(Test test) {
    uint32_t mask = 0;
    for (size_t i = 0; i < kBytes; ++i) mask |= uint32_t{test(i)} << i;
    return mask;
  }
  uint32_t EqualWith(char bits, char c) const {
    return Those([&](size_t i) { return (bytes_[i] | bits) == c; });
  }
#endif

  const char* bytes_;
};

}  // namespace qe
