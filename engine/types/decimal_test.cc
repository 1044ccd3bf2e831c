#include "engine/types/decimal.h"

#include <random>

#include "gtest/gtest.h"

namespace qe {
namespace {

std::string Parsed(std::string_view text, int scale) {
  const std::optional<Int128> value = ParseDecimal(text, scale);
  return value ? FormatDecimal(*value, scale) : "none";
}

TEST(Decimal, DroppedDigitsRoundHalfAwayFromZero) {
  EXPECT_EQ(Parsed("1.005", 2), "1.01");
  EXPECT_EQ(Parsed("-1.005", 2), "-1.01");
  EXPECT_EQ(Parsed("1.00499", 2), "1.00");
  EXPECT_EQ(Parsed("-0.004", 2), "0.00");
  EXPECT_TRUE(Rescale(-25, 1, 0) == -3);
  EXPECT_TRUE(Rescale(24, 1, 0) == 2);
}

TEST(Decimal, HoldsThirtyEightDigitsAndNoMore) {
  const std::string nines(38, '9');
  EXPECT_EQ(Parsed(nines, 0), nines);
  EXPECT_EQ(Parsed(nines + ".5", 0), "none");
  EXPECT_EQ(Parsed(nines, 1), "none");
  EXPECT_EQ(Parsed("1e37", 0), '1' + std::string(37, '0'));
  EXPECT_EQ(Parsed("1e38", 0), "none");
}

TEST(Decimal, RefusesMalformedText) {
  for (const char* text : {"", ".", "-", "1e", "1.2.3", "0x1", "1 2"}) {
    EXPECT_EQ(Parsed(text, 2), "none") << text;
  }
}

TEST(Decimal, ComparesScalesThatNoIntegerCouldAlign) {
  const Int128 largest = PowerOfTen(38) - 1;
  EXPECT_GT(CompareDecimals(largest, 0, largest, 38), 0);
  EXPECT_LT(CompareDecimals(-largest, 0, -largest, 38), 0);
  EXPECT_LT(CompareDecimals(largest, 38, 1, 0), 0);
  EXPECT_EQ(CompareDecimals(PowerOfTen(37), 37, 1, 0), 0);
}

TEST(Decimal, TextReadsBack) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    Int128 value = Int128{static_cast<int64_t>(random())} << 64;
    value = (value | random()) % PowerOfTen(1 + round % 38);
    const int scale = static_cast<int>(random() % 39);
    ASSERT_TRUE(ParseDecimal(FormatDecimal(value, scale), scale) == value)
        << FormatDecimal(value, scale);
  }
}

}  // namespace
}  // namespace qe
