// Variance, covariance and regression from exact sums of values and of their products. No order of
// rows can change a result, and n * sum(x^2) - sum(x)^2 loses nothing to cancellation.
#pragma once

#include <array>
#include <cmath>

#include "engine/functions/aggregate.h"
#include "engine/types/exact_sum.h"

namespace qe {

// The exact sum of products. Each is a rounded product and a far smaller rest, which are summed
// apart, since a DoubleSum is fast only for values of about one magnitude.
struct ProductSum {
  void Add(double a, double b) {
    const double product = a * b;
    rounded.Add(product);
    if (const double rest = std::fma(a, b, -product); rest != 0) rests.Add(rest);
  }

  DoubleSum rounded;
  DoubleSum rests;
};

// The sums of one variable, or with `kPairs` of the argument y and the second argument x.
template <bool kPairs>
class Moments {
 public:
  void Add(double y, double x = 0) {
    ++count_;
    values_[0].Add(y);
    products_[0].Add(y, y);
    if constexpr (kPairs) {
      values_[1].Add(x);
      products_[1].Add(x, x);
      products_[2].Add(x, y);
    }
  }
  void Merge(const Moments& other);
  Value Result(AggregateFunction function) const;

  // These three are as in DoubleSum.
  void Save(std::string& bytes) const;
  void AddSaved(std::string_view& bytes);
  size_t heap_bytes() const;

 private:
  static constexpr size_t kValues = kPairs ? 2 : 1;
  static constexpr size_t kProducts = kPairs ? 3 : 1;
  static constexpr size_t kSums = kValues + 2 * kProducts;

  template <typename Self>
  static auto& SumAt(Self& self, size_t index);

  uint64_t count_ = 0;
  std::array<DoubleSum, kValues> values_;       // y and x.
  std::array<ProductSum, kProducts> products_;  // yy, xx and xy.
};

}  // namespace qe
