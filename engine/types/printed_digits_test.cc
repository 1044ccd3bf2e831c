#include "engine/types/printed_digits.h"

#include <bit>
#include <cmath>
#include <random>

#include "fmt/core.h"
#include "gtest/gtest.h"

#include "engine/types/decimal.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// The witness is exact arithmetic on the printed text. The values are short decimals, which are
// often ties, and the doubles on either side of them.
TEST(PrintedDigits, RoundingAndTruncatingAgreeWithTheText) {
  constexpr int kScale = 24;
  std::mt19937_64 random(575);
  for (int round = 0; round < 50'000; ++round) {
    const uint64_t digits = 1 + random() % static_cast<uint64_t>(PowerOfTen(1 + round % 17));
    const auto point = static_cast<int>(4 + random() % 4);
    double value = *ParseDouble(fmt::format("{}e{}", digits, -point));
    if (round % 3 != 0) value = std::nextafter(value, round % 3 == 1 ? 0 : INFINITY);
    if (round % 2 == 0) value = -value;
    const int places = point - static_cast<int>(random() % 9);

    const Int128 printed = *ParseDecimal(fmt::format("{}", value), kScale);
    const Int128 unit = PowerOfTen(kScale - places);
    const auto as_double = [&](Int128 units) {
      return *ParseDouble(fmt::format("{}e{}", units, -places));
    };
    ASSERT_EQ(TruncatePrintedDigits(value, places), as_double(printed / unit))
        << fmt::format("{} to {}", value, places);
    ASSERT_EQ(RoundPrintedDigits(value, places),
              as_double((printed + (printed < 0 ? -unit : unit) / 2) / unit))
        << fmt::format("{} to {}", value, places);
  }
}

TEST(PrintedDigits, ExtremeValuesAndPlaces) {
  EXPECT_EQ(RoundPrintedDigits(1.25e-300, 301), 1.3e-300);
  EXPECT_EQ(TruncatePrintedDigits(1.29e300, -299), 1.2e300);
  EXPECT_EQ(RoundPrintedDigits(5e30, -31), 1e31);
  EXPECT_EQ(RoundPrintedDigits(5e30, -32), 0);
  EXPECT_EQ(RoundPrintedDigits(0.1, INT64_MAX), 0.1);
  EXPECT_EQ(RoundPrintedDigits(1e308, INT64_MIN), 0);
  EXPECT_EQ(RoundPrintedDigits(1.7e308, -308), INFINITY);
  EXPECT_TRUE(std::signbit(RoundPrintedDigits(-0.001, 2)));
  EXPECT_TRUE(std::isnan(RoundPrintedDigits(NAN, 2)));
}

TEST(PrintedDigits, AWidenedFloatPrintsAsTheFloatDoes) {
  std::mt19937 random(1999);
  for (int round = 0; round < 50'000; ++round) {
    const float value = round % 2 == 0 ? std::bit_cast<float>(static_cast<uint32_t>(random()))
                                       : static_cast<float>(random() % 20'000'000) / 1000;
    if (std::isnan(value)) continue;
    ASSERT_EQ(WidenFloat(value), *ParseDouble(fmt::format("{}", value)));
  }
}

TEST(PrintedDigits, HalfFloatsAreShortAndKeepTheirOrder) {
  EXPECT_EQ(WidenHalfFloat(0x2E66), 0.1);
  EXPECT_EQ(WidenHalfFloat(0xC248), -3.14);
  EXPECT_EQ(WidenHalfFloat(0x0001), 6e-8);
  EXPECT_EQ(WidenHalfFloat(0x7BFF), 65500);
  EXPECT_EQ(WidenHalfFloat(0xFC00), -INFINITY);
  EXPECT_TRUE(std::isnan(WidenHalfFloat(0x7C01)));
  for (uint16_t bits = 0; bits < 0x7C00; ++bits)
    ASSERT_LT(WidenHalfFloat(bits), WidenHalfFloat(bits + 1)) << bits;
}

}  // namespace
}  // namespace qe
