#include "engine/types/exact_sum.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "gtest/gtest.h"

#include "engine/types/decimal.h"

namespace qe {
namespace {

constexpr double kMax = std::numeric_limits<double>::max();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

double Sum(const std::vector<double>& values, uint64_t divisor = 1) {
  DoubleSum sum;
  for (const double value : values) sum.Add(value);
  return sum.Quotient(divisor);
}

TEST(DoubleSum, RoundsOnce) {
  EXPECT_EQ(Sum({1e100, 1, -1e100}), 1);
  EXPECT_EQ(Sum(std::vector(10, 0.1)), 1);
  EXPECT_EQ(Sum({0x1p53, 1}), 0x1p53);  // A tie goes to the even neighbour.
  EXPECT_EQ(Sum({0x1p53, 1, 0x1p-1074}), 0x1p53 + 2);
  EXPECT_EQ(Sum({0x1p-1074, 0x1p-1074}), 0x1p-1073);
}

TEST(DoubleSum, OnlyTheResultCanOverflow) {
  EXPECT_EQ(Sum({kMax, kMax, -kMax}), kMax);
  EXPECT_EQ(Sum({kMax, kMax}), kInfinity);
  EXPECT_EQ(Sum({kMax, kMax}, 2), kMax);
  EXPECT_EQ(Sum({-kInfinity, kMax}), -kInfinity);
  EXPECT_TRUE(std::isnan(Sum({kInfinity, -kInfinity})));
}

TEST(DoubleSum, AgreesWithOneIeeeOperation) {
  std::mt19937_64 random(2);
  const auto draw = [&] {
    const auto fraction = static_cast<double>(static_cast<int64_t>(random()));
    return std::ldexp(fraction, static_cast<int>(random() % 140) - 70);
  };
  for (int round = 0; round < 5000; ++round) {
    const double a = draw();
    const double b = draw();
    const uint64_t divisor = 1 + random() % 1000;
    ASSERT_EQ(Sum({a, b}), a + b);
    ASSERT_EQ(Sum({a}, divisor), a / static_cast<double>(divisor));
  }
}

TEST(DoubleSum, NoOrderOrSplitChangesIt) {
  std::mt19937_64 random(3);
  std::vector<double> values = {0.5};
  for (int i = 0; i < 300; ++i) {
    const auto fraction = static_cast<double>(random());
    values.push_back(std::ldexp(fraction, static_cast<int>(random() % 1900) - 1000));
    values.push_back(-values.back());
  }
  for (int round = 0; round < 50; ++round) {
    std::ranges::shuffle(values, random);
    std::array<DoubleSum, 2> parts;
    for (const double value : values) parts[random() % 2].Add(value);
    parts[0].Add(parts[1]);
    ASSERT_EQ(parts[0].Quotient(1), 0.5);
  }
}

TEST(DoubleSum, AddsManyAsItAddsEach) {
  std::mt19937_64 random(9);
  for (int round = 0; round < 300; ++round) {
    // From the subnormals to the largest, close together or far apart.
    const int spread = 1 << round % 9;
    const int lowest = static_cast<int>(random() % (2098 - spread)) - 1126;
    std::vector<double> values(random() % 1200);
    DoubleSum each;
    for (double& value : values) {
      value = std::ldexp(static_cast<double>(static_cast<int64_t>(random()) >> 11),
                         lowest + static_cast<int>(random() % spread));
      each.Add(value);
    }
    DoubleSum all;
    all.AddAll(values);
    ASSERT_EQ(all.Quotient(7), each.Quotient(7)) << round;
    // Not even a bit below the rounding differs.
    for (const double value : values) all.Add(-value);
    ASSERT_EQ(all.Quotient(1), 0) << round;
  }
}

TEST(IntegerSum, OnlyTheTotalCanOverflow) {
  const Int128 largest = PowerOfTen(38) - 1;
  const Range range{-largest, largest};
  IntegerSum sum;
  for (int i = 0; i < 7; ++i) sum.Add(largest);
  EXPECT_FALSE(sum.Total(range));
  EXPECT_EQ(sum.Quotient(7, 0), 1e38);
  for (int i = 0; i < 6; ++i) sum.Add(-largest);
  EXPECT_TRUE(sum.Total(range) == largest);
}

}  // namespace
}  // namespace qe
