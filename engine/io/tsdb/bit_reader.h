// The codes that a chunk's samples are written in, from the highest bit of each byte down.
//
// A whole number starts with a run of ones, whose length picks the width of what follows, so that
// small numbers are short. A float is stored as its XOR with the one before it:
//
//   0                          the same value
//   10 BITS                    only bits within the last window have changed
//   11 LEADING WIDTH BITS      a new window: 5 bits count its leading zeros, and 6 give its width
#pragma once

#include <endian.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "engine/io/tsdb/bytes.h"

namespace qe::tsdb {

// A float, and the window in which its bits last changed.
struct XorFloat {
  uint64_t bits = 0;
  int width = 64;
  int trailing = 0;

  double value() const { return std::bit_cast<double>(bits); }
};

// Past the end it reads zeros, so that a loop needs only one call of RequireWithinBounds after it.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  size_t bits_left() const { return bytes_.size() * 8 - std::min(position_, bytes_.size() * 8); }
  void RequireWithinBounds() const {
    if (position_ > bytes_.size() * 8) throw Damage{"a chunk ends before its last sample"};
  }

  // `width` is from 1 to 64.
  [[gnu::always_inline]] uint64_t Bits(int width) {
    if (width <= kPeekedBits) return FewBits(width);
    const uint64_t high = FewBits(width - 32);
    return high << 32 | FewBits(32);
  }
  double Double() { return std::bit_cast<double>(Bits(64)); }

  // The change in the gap between two times of a chunk of floats.
  [[gnu::always_inline]] int64_t GapChange() {
    // Scrapes are on time, or a little off. A branch for each spares the next read from waiting for
    // this one's width.
    const uint64_t next = Peek();
    if (next >> 63 == 0) {
      ++position_;
      return 0;
    }
    if (next >> 62 == 2) {
      position_ += 16;
      return AsSigned(next >> 48, 14);
    }
    static constexpr std::array kWidths = {0, 14, 17, 20, 64};
    return Signed(kWidths[Ones(4)]);
  }
  // The whole numbers of a chunk of histograms.
  int64_t VarbitInt() { return Signed(VarbitWidth()); }
  uint64_t VarbitUint() {
    const int width = VarbitWidth();
    return width == 0 ? 0 : Bits(width);
  }

  [[gnu::always_inline]] void Update(XorFloat& number) {
    const uint64_t next = Peek();
    if (next >> 63 == 0) {
      ++position_;
      return;
    }
    position_ += 2;
    if (next >> 62 == 3) {
      position_ += 11;
      number.width = static_cast<int>(((next >> 51) - 1) & 63) + 1;  // 0 stands for 64.
      number.trailing = 64 - number.width - static_cast<int>(next >> 57 & 31);
      if (number.trailing < 0) throw Damage{"a value in a chunk has more than 64 bits"};
    }
    number.bits ^= Bits(number.width) << number.trailing;
  }

 private:
  static constexpr int kPeekedBits = 57;

  // The next kPeekedBits or more, in the highest bits of the result.
  [[gnu::always_inline]] uint64_t Peek() const {
    const size_t byte = position_ / 8;
    uint64_t word = 0;
    if (byte + sizeof word <= bytes_.size()) [[likely]] {
      std::memcpy(&word, bytes_.data() + byte, sizeof word);
      return be64toh(word) << position_ % 8;
    }
    for (size_t i = byte; i < bytes_.size(); ++i)
      word |= uint64_t{static_cast<uint8_t>(bytes_[i])} << (56 - 8 * (i - byte));
    return word << position_ % 8;
  }
  [[gnu::always_inline]] uint64_t FewBits(int width) {
    const uint64_t bits = Peek() >> (64 - width);
    position_ += width;
    return bits;
  }
  // Takes a run of ones, and the zero that ends any run shorter than `most`.
  [[gnu::always_inline]] int Ones(int most) {
    const int ones = std::min(std::countl_one(Peek()), most);
    position_ += std::min(ones + 1, most);
    return ones;
  }
  int VarbitWidth() {
    static constexpr std::array kWidths = {0, 3, 6, 9, 12, 18, 25, 56, 64};
    return kWidths[Ones(8)];
  }
  // Of the lowest `width` bits. Unlike in two's complement, a one followed by zeros is positive: 3
  // bits hold -3 to 4. It has no branch, since a sign cannot be predicted.
  static int64_t AsSigned(uint64_t bits, int width) {
    const uint64_t mask = UINT64_MAX >> (64 - width);
    return static_cast<int64_t>(((bits + mask / 2) & mask) - mask / 2);
  }
  [[gnu::always_inline]] int64_t Signed(int width) {
    return width == 0 ? 0 : AsSigned(Bits(width), width);
  }

  std::string_view bytes_;
  size_t position_ = 0;
};

}  // namespace qe::tsdb
