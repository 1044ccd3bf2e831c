#include "engine/types/decimal_quotient.h"

#include <cmath>
#include <random>

#include "gtest/gtest.h"

#include "engine/types/decimal.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

Int128 RandomDigits(std::mt19937_64& random, int digits) {
  Int128 value = 1 + random() % 9;
  while (--digits > 0) value = value * 10 + random() % 10;
  return value;
}

// The witness is schoolbook division to 200 places, and then the parser of doubles.
TEST(DecimalQuotient, IsTheDoubleNearestToTheExactQuotient) {
  std::mt19937_64 random(115);
  for (int round = 0; round < 20'000; ++round) {
    const Int128 dividend = RandomDigits(random, static_cast<int>(1 + random() % 38));
    const Int128 divisor = RandomDigits(random, static_cast<int>(1 + random() % 37));
    const auto dividend_scale = static_cast<int>(random() % (round % 2 == 0 ? 39 : 4));
    const auto divisor_scale = static_cast<int>(random() % (round % 2 == 0 ? 39 : 4));
    std::string digits = FormatDecimal(dividend / divisor, 0) + '.';
    Int128 rest = dividend % divisor;
    for (int place = 0; place < 200; ++place, rest = rest * 10 % divisor)
      digits += static_cast<char>('0' + rest * 10 / divisor);
    digits += 'e' + std::to_string(divisor_scale - dividend_scale);
    ASSERT_EQ(DecimalQuotient(-dividend, dividend_scale, divisor, divisor_scale),
              -*ParseDouble(digits))
        << digits;
  }
}

TEST(DecimalQuotient, ATieGoesToTheEvenDoubleAndAnyRemainderBreaksIt) {
  constexpr Int128 kTie = (Int128{1} << 53) + 1;
  for (const Int128 divisor : {Int128{1000}, PowerOfTen(22)}) {
    EXPECT_EQ(DecimalQuotient(kTie * divisor, 0, divisor, 0), 0x1p53);
    EXPECT_EQ(DecimalQuotient(kTie * divisor + 1, 0, divisor, 0), 0x1p53 + 2);
    EXPECT_EQ(DecimalQuotient((kTie + 2) * divisor, 0, divisor, 0), 0x1p53 + 4);
  }
}

TEST(DecimalQuotient, Zeros) {
  EXPECT_FALSE(std::signbit(DecimalQuotient(0, 2, -5, 0)));
  EXPECT_EQ(DecimalQuotient(-1, 2, 0, 0), -INFINITY);
  EXPECT_TRUE(std::isnan(DecimalQuotient(0, 2, 0, 0)));
}

}  // namespace
}  // namespace qe
