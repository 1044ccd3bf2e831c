#include "engine/functions/moments.h"

#include <cmath>
#include <cstring>

namespace qe {
namespace {

DoubleSum TotalOf(const ProductSum& products) {
  DoubleSum total;
  total.Add(products.rounded);
  total.Add(products.rests);
  return total;
}

// Doubles that add up to the sum's leading 159 bits.
std::array<double, 3> PartsOf(const DoubleSum& sum) {
  DoubleSum rest;
  rest.Add(sum);
  std::array<double, 3> parts{};
  for (double& part : parts) {
    part = rest.Quotient(1);
    rest.Add(-part);
  }
  return parts;
}

// The sum of (a - mean a) * (b - mean b).
double Comoment(uint64_t count, const ProductSum& products, const DoubleSum& a,
                const DoubleSum& b) {
  // Sums of small integers, as of counts and quantities, need none of the work below.
  if (const auto whole_ab = products.rounded.AsInteger(), whole_a = a.AsInteger(),
      whole_b = b.AsInteger();
      whole_ab && whole_a && whole_b && products.rests.AsInteger() == 0) {
    IntegerSum exact;
    exact.Add(Int128{count} * *whole_ab - Int128{*whole_a} * *whole_b);
    return exact.Quotient(count, 0);
  }
  ProductSum scaled;
  for (const DoubleSum* sum : {&products.rounded, &products.rests}) {
    for (const double part : PartsOf(*sum)) scaled.Add(static_cast<double>(count), part);
  }
  const std::array<double, 3> b_parts = PartsOf(b);
  for (const double a_part : PartsOf(a)) {
    for (const double b_part : b_parts) scaled.Add(-a_part, b_part);
  }
  return TotalOf(scaled).Quotient(count);
}

// A square that underflows is not exact, and can leave a little less than nothing.
double Spread(uint64_t count, const ProductSum& squares, const DoubleSum& values) {
  const double spread = Comoment(count, squares, values, values);
  return spread < 0 ? 0 : spread;
}

}  // namespace

template <bool kPairs>
template <typename Self>
auto& Moments<kPairs>::SumAt(Self& self, size_t index) {
  if (index < kValues) return self.values_[index];
  auto& products = self.products_[(index - kValues) / 2];
  return (index - kValues) % 2 == 0 ? products.rounded : products.rests;
}

template <bool kPairs>
void Moments<kPairs>::Merge(const Moments& other) {
  count_ += other.count_;
  for (size_t i = 0; i < kSums; ++i) SumAt(*this, i).Add(SumAt(other, i));
}

template <bool kPairs>
void Moments<kPairs>::Save(std::string& bytes) const {
  bytes.append(reinterpret_cast<const char*>(&count_), sizeof count_);
  for (size_t i = 0; i < kSums; ++i) SumAt(*this, i).Save(bytes);
}

template <bool kPairs>
void Moments<kPairs>::AddSaved(std::string_view& bytes) {
  uint64_t count = 0;
  std::memcpy(&count, bytes.data(), sizeof count);
  bytes.remove_prefix(sizeof count);
  count_ += count;
  for (size_t i = 0; i < kSums; ++i) SumAt(*this, i).AddSaved(bytes);
}

template <bool kPairs>
size_t Moments<kPairs>::heap_bytes() const {
  size_t bytes = 0;
  for (size_t i = 0; i < kSums; ++i) bytes += SumAt(*this, i).heap_bytes();
  return bytes;
}

template <bool kPairs>
Value Moments<kPairs>::Result(AggregateFunction function) const {
  if (count_ == 0) return {};
  const auto n = static_cast<double>(count_);
  const DoubleSum& y = values_.front();
  const DoubleSum& x = values_.back();
  const double syy = Spread(count_, products_[0], y);
  const double sxx = kPairs ? Spread(count_, products_[kProducts / 2], x) : 0;
  const double sxy = kPairs ? Comoment(count_, products_.back(), x, y) : 0;
  const auto when = [](bool is_defined, double value) {
    return is_defined ? Value::Double(value).Canonical() : Value();
  };
  using enum AggregateFunction;
  switch (function) {
    case kVarSamp: return when(n > 1, syy / (n - 1));
    case kVarPop: return when(true, syy / n);
    case kStddevSamp: return when(n > 1, std::sqrt(syy / (n - 1)));
    case kStddevPop: return when(true, std::sqrt(syy / n));
    case kCovarSamp: return when(n > 1, sxy / (n - 1));
    case kCovarPop: return when(true, sxy / n);
    case kCorr: return when(sxx != 0 && syy != 0, sxy / std::sqrt(sxx * syy));
    case kRegrSlope: return when(sxx != 0, sxy / sxx);
    case kRegrIntercept: return when(sxx != 0, y.Quotient(count_) - sxy / sxx * x.Quotient(count_));
    case kRegrR2: return when(sxx != 0, syy == 0 ? 1 : sxy * sxy / (sxx * syy));
    case kRegrAvgX: return when(true, x.Quotient(count_));
    case kRegrAvgY: return when(true, y.Quotient(count_));
    case kRegrSxx: return when(true, sxx);
    case kRegrSyy: return when(true, syy);
    case kRegrSxy: return when(true, sxy);
    default: FailInvariant("the function is one of moments");
  }
}

template class Moments<false>;
template class Moments<true>;

}  // namespace qe
