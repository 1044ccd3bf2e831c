#include "modules/parquet/snappy.h"

#include <array>
#include <cstdint>
#include <cstring>

#include "engine/base/simd.h"

namespace qe::parquet_module {
namespace {

enum Kind : uint8_t { kLiteral, kNearCopy, kCopy, kFarCopy };

constexpr size_t kMaxCopy = 64;
constexpr size_t kMaxExpansion = kMaxCopy / 3 + 1;  // The longest copy takes three bytes.
constexpr size_t kWindow = 256;
constexpr uint8_t kShort = 16;  // The longest element that one move covers.
static_assert(kWindow / 2 * kShort + kMaxCopy <= kSnappySlack);

// The two may overlap.
template <size_t kBytes>
void Move(uint8_t* to, const uint8_t* from) {
  std::array<uint8_t, kBytes> bytes;
  std::memcpy(bytes.data(), from, kBytes);
  std::memcpy(to, bytes.data(), kBytes);
}

std::optional<size_t> TakeSize(std::string_view& stream) {
  size_t size = 0;
  for (int shift = 0; shift <= 28 && !stream.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(stream[0]);
    stream.remove_prefix(1);
    size |= size_t{byte & 0x7fU} << shift;
    if (byte < 0x80)
      return size <= stream.size() * kMaxExpansion ? std::optional(size) : std::nullopt;
  }
  return std::nullopt;
}

// What each byte of a window would mean as the start of an element.
struct Elements {
  // 0 unless the element is short, and reads nothing that it writes itself.
  std::array<uint8_t, kWindow> lengths;
  std::array<uint8_t, kWindow> sizes;     // In the input.
  std::array<uint16_t, kWindow> offsets;  // 0 for a literal.

  // It reads two bytes past the window.
  explicit Elements(const uint8_t* window) {
    using Bytes = uint8_t __attribute__((vector_size(16)));
    std::array<uint8_t, kWindow> lows;
    std::array<uint8_t, kWindow> highs;
    for (size_t i = 0; i < kWindow; i += sizeof(Bytes)) {
      const auto load = [&](size_t ahead) {
        Bytes bytes;
        std::memcpy(&bytes, window + i + ahead, sizeof bytes);
        return bytes;
      };
      const auto store = [&](std::array<uint8_t, kWindow>& to, Bytes bytes) {
        std::memcpy(&to[i], &bytes, sizeof bytes);
      };
      const Bytes none{};
      const Bytes tag = load(0);
      const Bytes kind = tag & 3;
      const auto is_literal = kind == uint8_t{kLiteral};
      const auto is_near = kind == uint8_t{kNearCopy};
      const Bytes length = is_near ? (tag >> 2 & 7) + 4 : (tag >> 2) + 1;
      const Bytes low = is_literal ? none : load(1);
      const Bytes high = is_near ? tag >> 5 : is_literal ? none : load(2);
      const auto overlaps = ~is_literal & (high == 0) & (low < length);
      store(lengths, (kind == uint8_t{kFarCopy}) | (length > kShort) | overlaps ? none : length);
      store(sizes, (is_literal ? length : kind) + 1);
      store(lows, low);
      store(highs, high);
    }
    for (size_t i = 0; i < kWindow; ++i) offsets[i] = lows[i] | highs[i] << 8;
  }
};

struct Position {
  const uint8_t* in;  // Null once the stream has proved corrupt.
  uint8_t* out;
};

class Inflater {
 public:
  Inflater(const uint8_t* in_end, uint8_t* out, size_t size)
      : in_end_(in_end), out_begin_(out), out_end_(out + size) {}

  bool Run(Position at) const {
    // A window may overrun the output, but by less than the slack.
    while (at.in != nullptr && at.out <= out_end_ && Left(at) > kWindow + kMaxCopy) at = Window(at);
    while (at.in != nullptr && at.in < in_end_) at = AnyElement(at);
    return at.in != nullptr && at.out == out_end_;
  }

 private:
  size_t Left(Position at) const { return in_end_ - at.in; }

  // Decodes the elements that start in the next kWindow bytes.
  Position Window(Position at) const {
    const Elements elements(at.in);
    const uint8_t* begin = out_begin_;
    uint8_t* out = at.out;
    size_t i = 0;
    while (i < kWindow) {
      const size_t length = elements.lengths[i];
      const size_t offset = elements.offsets[i];
      if (length == 0 || offset > static_cast<size_t>(out - begin)) [[unlikely]] {
        const Position next = AnyElement({at.in + i, out});
        if (next.in == nullptr) return next;
        i = next.in - at.in;
        out = next.out;
        continue;
      }
      const uint8_t* from = out - offset;
      const uint8_t* literal = at.in + i + 1;
      // Unless both are computed first, compilers choose between them with a branch.
      asm("" : "+r"(from), "+r"(literal));
      Move<kShort>(out, __builtin_expect_with_probability(offset == 0, 1, 0.5) ? literal : from);
      out += length;
      i += elements.sizes[i];
    }
    return {at.in + i, out};
  }

  // Decodes one element, with every check.
  Position AnyElement(Position at) const {
    constexpr size_t kLongestInTag = 60;  // A longer literal's length follows in 1 to 4 bytes.
    const uint8_t tag = *at.in++;
    const size_t kind = tag & 3;
    size_t length = (tag >> 2) + 1;
    const size_t operand_bytes = kind == kFarCopy         ? 4
                                 : kind != kLiteral       ? kind
                                 : length > kLongestInTag ? length - kLongestInTag
                                                          : 0;
    if (operand_bytes > Left(at)) return {};
    size_t operand = 0;
    for (size_t i = 0; i < operand_bytes; ++i) operand |= size_t{*at.in++} << 8 * i;
    if (kind == kNearCopy) {
      length = (tag >> 2 & 7) + 4;
      operand |= size_t{tag} >> 5 << 8;
    } else if (kind == kLiteral && operand_bytes > 0) {
      length = operand + 1;
    }
    if (static_cast<ptrdiff_t>(length) > out_end_ - at.out) return {};
    if (kind == kLiteral) {
      if (length > Left(at)) return {};
      std::memcpy(at.out, at.in, length);
      return {at.in + length, at.out + length};
    }
    if (operand == 0 || operand > static_cast<size_t>(at.out - out_begin_)) return {};
    Repeat(at.out - operand, at.out, length);
    return {at.in, at.out + length};
  }

  static void Repeat(const uint8_t* from, uint8_t* to, size_t length) {
    if (from + length <= to) return Move<kMaxCopy>(to, from);
    // Each move doubles a short pattern, until it fills a whole move.
    const uint8_t* end = to + length;
    for (; to - from < 8; to += to - from) Move<8>(to, from);
    for (; to < end; to += 8, from += 8) Move<8>(to, from);
  }

  const uint8_t* in_end_;
  const uint8_t* out_begin_;
  const uint8_t* out_end_;
};

}  // namespace

std::optional<size_t> SnappySize(std::string_view stream) { return TakeSize(stream); }

bool DecompressSnappy(std::string_view stream, char* out) {
  const std::optional<size_t> size = TakeSize(stream);
  if (!size) return false;
  const Position start{reinterpret_cast<const uint8_t*>(stream.data()),
                       reinterpret_cast<uint8_t*>(out)};
  return WithSimd([start, inflater = Inflater(start.in + stream.size(), start.out, *size)] {
    return inflater.Run(start);
  });
}

}  // namespace qe::parquet_module
