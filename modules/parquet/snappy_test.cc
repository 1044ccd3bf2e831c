#include "modules/parquet/snappy.h"

#include <random>
#include <string>
#include <vector>

#include "gtest/gtest.h"

namespace qe::parquet_module {
namespace {

// Its buffers have exactly the promised sizes, so that a sanitizer sees any overrun.
std::optional<std::string> Inflated(std::string_view stream) {
  const std::vector<char> input(stream.begin(), stream.end());
  const std::optional<size_t> size = SnappySize({input.data(), input.size()});
  if (!size) return std::nullopt;
  std::vector<char> output(*size + kSnappySlack);
  if (!DecompressSnappy({input.data(), input.size()}, output.data())) return std::nullopt;
  return std::string(output.data(), *size);
}

struct SnappyCase {
  std::string stream;
  std::string text;
};

// Elements of every kind, many of which no compressor would choose.
SnappyCase RandomElements(std::mt19937& random, size_t count) {
  SnappyCase made;
  std::string elements;
  const auto put = [&](size_t value, size_t bytes) {
    for (size_t i = 0; i < bytes; ++i) elements += static_cast<char>(value >> 8 * i);
  };
  const auto up_to = [&](size_t most) { return 1 + random() % most; };
  for (size_t i = 0; i < count; ++i) {
    const size_t kind = made.text.empty() ? 0 : random() % 4;
    if (kind == 0) {
      const size_t length = up_to(random() % 16 == 0 ? 700 : 18);
      const size_t length_bytes = length > 60 ? 1 + up_to(3) : random() % 8 == 0 ? 1 : 0;
      put((length_bytes == 0 ? length - 1 : 59 + length_bytes) << 2, 1);
      put(length - 1, length_bytes);
      for (size_t j = 0; j < length; ++j) {
        put(random(), 1);
        made.text += elements.back();
      }
      continue;
    }
    const size_t length = kind == 1 ? 3 + up_to(8) : up_to(random() % 4 == 0 ? 64 : 17);
    const size_t reach = random() % 2 == 0 ? 20 : kind == 1 ? 2047 : 65535;
    const size_t offset = up_to(std::min(reach, made.text.size()));
    put(kind == 1 ? offset >> 8 << 5 | (length - 4) << 2 | 1 : (length - 1) << 2 | kind, 1);
    put(offset, kind == 3 ? 4 : kind);
    for (size_t j = 0; j < length; ++j) made.text += made.text[made.text.size() - offset];
  }
  size_t size = made.text.size();
  for (; size >= 0x80; size >>= 7) made.stream += static_cast<char>(size | 0x80);
  made.stream += static_cast<char>(size) + elements;
  return made;
}

TEST(Snappy, ReadsTheExampleOfItsHeader) {
  EXPECT_EQ(Inflated("\x09\x04\x61\x62\x0d\x02"), "ababababa");
  EXPECT_EQ(Inflated({"\0", 1}), "");
}

TEST(Snappy, ReadsEveryKindOfElement) {
  std::mt19937 random(1);
  for (size_t count = 1; count < 6000; count += 1 + count / 8) {
    const SnappyCase made = RandomElements(random, count);
    ASSERT_EQ(Inflated(made.stream), made.text) << count;
  }
}

TEST(Snappy, RefusesWhatDoesNotFit) {
  EXPECT_FALSE(Inflated(""));
  EXPECT_FALSE(Inflated("\x08\x04\x61\x62\x0d\x02"));       // More than its size.
  EXPECT_FALSE(Inflated("\x0a\x04\x61\x62\x0d\x02"));       // Less.
  EXPECT_FALSE(Inflated("\x09\x04\x61\x62\x0d\x03"));       // From before the start.
  EXPECT_FALSE(Inflated({"\x09\x04\x61\x62\x0d\x00", 6}));  // From no distance.
  EXPECT_FALSE(SnappySize("\xff\xff\xff\x7f\x04\x61\x62"));
}

TEST(Snappy, StaysWithinItsBuffersWhenDamaged) {
  std::mt19937 random(2);
  const SnappyCase made = RandomElements(random, 150);
  for (size_t at = 0; at < made.stream.size(); ++at) {
    ASSERT_FALSE(Inflated(made.stream.substr(0, at))) << at;
    std::string damaged = made.stream;
    damaged[at] = static_cast<char>(random());
    const std::optional<std::string> text = Inflated(damaged);
    if (text && at >= 2) {
      ASSERT_EQ(text->size(), made.text.size());
    }
  }
}

}  // namespace
}  // namespace qe::parquet_module
