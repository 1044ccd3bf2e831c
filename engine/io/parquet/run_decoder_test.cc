#include "engine/io/parquet/run_decoder.h"

#include <algorithm>
#include <random>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "engine/base/error.h"

namespace qe::parquet {
namespace {

struct EncodedRuns {
  std::vector<char> bytes;
  std::vector<uint32_t> values;
};

EncodedRuns RandomRuns(std::mt19937& random, size_t width) {
  EncodedRuns runs;
  const auto put_header = [&](size_t header) {
    for (; header >= 0x80; header >>= 7) runs.bytes.push_back(static_cast<char>(header | 0x80));
    runs.bytes.push_back(static_cast<char>(header));
  };
  const auto any_value = [&] { return static_cast<uint32_t>(random() % (uint64_t{1} << width)); };
  for (int run = 0; run < 12; ++run) {
    const size_t count = 1 + random() % 80;
    if (random() % 2 == 0) {
      put_header(count << 1);
      runs.values.insert(runs.values.end(), count, any_value());
      for (size_t bit = 0; bit < width; bit += 8)
        runs.bytes.push_back(static_cast<char>(runs.values.back() >> bit));
      continue;
    }
    put_header(count << 1 | 1);
    for (size_t bit = 0; bit < 8 * count * width; ++bit) {
      if (bit % width == 0) runs.values.push_back(any_value());
      if (bit % 8 == 0) runs.bytes.push_back(0);
      const uint32_t is_set = runs.values.back() >> bit % width & 1;
      runs.bytes.back() = static_cast<char>(runs.bytes.back() | is_set << bit % 8);
    }
    if (width == 0) runs.values.insert(runs.values.end(), 8 * count, 0);
  }
  runs.bytes.shrink_to_fit();  // So that a sanitizer sees a read past the end.
  return runs;
}

std::vector<uint32_t> NextValues(RunDecoder& decoder, size_t count) {
  std::vector<uint32_t> values(count + RunDecoder::kSlack);
  decoder.Read(values.data(), count);
  values.resize(count);
  return values;
}

TEST(RunDecoder, ReadsTheExampleOfItsHeader) {
  RunDecoder decoder("\x0a\x03\x03\xe4\x1b", 2);
  EXPECT_THAT(NextValues(decoder, 13), testing::ElementsAre(3, 3, 3, 3, 3, 0, 1, 2, 3, 3, 2, 1, 0));
  EXPECT_THROW(decoder.Skip(1), Error);
}

TEST(RunDecoder, ReadsAndSkipsAtEveryWidth) {
  std::mt19937 random(1);
  for (int width = 0; width <= 32; ++width) {
    const EncodedRuns runs = RandomRuns(random, width);
    RunDecoder decoder({runs.bytes.data(), runs.bytes.size()}, width);
    for (auto next = runs.values.begin(); next != runs.values.end();) {
      const auto count = std::min<ptrdiff_t>(random() % 200, runs.values.end() - next);
      if (random() % 4 == 0) {
        decoder.Skip(count);
      } else {
        ASSERT_EQ(NextValues(decoder, count), std::vector(next, next + count)) << width;
      }
      next += count;
    }
  }
}

TEST(RunDecoder, CountsAndMarksNulls) {
  std::mt19937 random(2);
  for (int round = 0; round < 20; ++round) {
    const EncodedRuns runs = RandomRuns(random, 1);
    RunDecoder decoder({runs.bytes.data(), runs.bytes.size()}, 1);
    for (auto next = runs.values.begin(); next != runs.values.end();) {
      const auto count = std::min<ptrdiff_t>(random() % 200, runs.values.end() - next);
      const size_t present = std::count(next, next + count, 1);
      ASSERT_EQ(RunDecoder(decoder).SkipNulls(count), present);
      std::vector<uint8_t> nulls(count);
      ASSERT_EQ(decoder.ReadNulls(nulls.data(), count), present);
      for (const uint8_t is_null : nulls) ASSERT_EQ(is_null, 1 - *next++);
    }
  }
}

TEST(RunDecoder, AcceptsALastGroupWithoutItsPadding) {
  RunDecoder decoder("\x03\xe4", 2);
  EXPECT_THAT(NextValues(decoder, 4), testing::ElementsAre(0, 1, 2, 3));
  EXPECT_THROW(NextValues(decoder, 1), Error);
}

TEST(RunDecoder, RefusesWhatIsCutShortOrTooWide) {
  std::mt19937 random(3);
  const EncodedRuns runs = RandomRuns(random, 11);
  for (auto end = runs.bytes.begin(); end != runs.bytes.end(); ++end) {
    const std::vector<char> cut(runs.bytes.begin(), end);
    RunDecoder decoder({cut.data(), cut.size()}, 11);
    ASSERT_THROW(NextValues(decoder, runs.values.size()), Error);
  }
  EXPECT_THROW(RunDecoder("", 33), Error);
  EXPECT_THROW(RunDecoder("\x02\x02", 1).Skip(1), Error);
  EXPECT_THROW(RunDecoder("\xff\xff\xff\xff\xff\x01\x01", 1).Skip(1), Error);
}

}  // namespace
}  // namespace qe::parquet
