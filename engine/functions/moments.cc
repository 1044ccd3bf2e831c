#include "engine/functions/moments.h"

#include <cmath>
#include <cstring>

namespace qe {
namespace {

void AddProduct(double a, double b, DoubleSum& sum) {
  const double rounded = a * b;
  sum.Add(rounded);
  if (const double rest = std::fma(a, b, -rounded); rest != 0) sum.Add(rest);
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
double Comoment(uint64_t count, const DoubleSum& ab, const DoubleSum& a, const DoubleSum& b) {
  DoubleSum scaled;
  for (const double part : PartsOf(ab)) AddProduct(static_cast<double>(count), part, scaled);
  const std::array<double, 3> b_parts = PartsOf(b);
  for (const double a_part : PartsOf(a)) {
    for (const double b_part : b_parts) AddProduct(-a_part, b_part, scaled);
  }
  return scaled.Quotient(count);
}

// A square that underflows is not exact, and can leave a little less than nothing.
double Spread(uint64_t count, const DoubleSum& squares, const DoubleSum& values) {
  const double spread = Comoment(count, squares, values, values);
  return spread < 0 ? 0 : spread;
}

}  // namespace

void Moments::Add(AggregateFunction function, const AggregateInput& row) {
  const bool has_x = ContractOf(function).second.has_value();
  if (row.argument.is_null() || (has_x && row.second.is_null())) return;
  ++count_;
  const double y = row.argument.real();
  y_.Add(y);
  AddProduct(y, y, yy_);
  if (!has_x) return;
  const double x = row.second.real();
  x_.Add(x);
  AddProduct(x, x, xx_);
  AddProduct(x, y, xy_);
}

void Moments::Merge(const Moments& other) {
  count_ += other.count_;
  for (const auto sum : {&Moments::y_, &Moments::yy_, &Moments::x_, &Moments::xx_, &Moments::xy_})
    (this->*sum).Add(other.*sum);
}

void Moments::Save(std::string& bytes) const {
  bytes.append(reinterpret_cast<const char*>(&count_), sizeof count_);
  for (const DoubleSum* sum : {&y_, &yy_, &x_, &xx_, &xy_}) sum->Save(bytes);
}

void Moments::AddSaved(std::string_view& bytes) {
  uint64_t count = 0;
  std::memcpy(&count, bytes.data(), sizeof count);
  bytes.remove_prefix(sizeof count);
  count_ += count;
  for (DoubleSum* sum : {&y_, &yy_, &x_, &xx_, &xy_}) sum->AddSaved(bytes);
}

size_t Moments::heap_bytes() const {
  return y_.heap_bytes() + yy_.heap_bytes() + x_.heap_bytes() + xx_.heap_bytes() + xy_.heap_bytes();
}

Value Moments::Result(AggregateFunction function) const {
  if (count_ == 0) return {};
  const bool has_x = ContractOf(function).second.has_value();
  const auto n = static_cast<double>(count_);
  const double syy = Spread(count_, yy_, y_);
  const double sxx = has_x ? Spread(count_, xx_, x_) : 0;
  const double sxy = has_x ? Comoment(count_, xy_, x_, y_) : 0;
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
    case kRegrIntercept:
      return when(sxx != 0, y_.Quotient(count_) - sxy / sxx * x_.Quotient(count_));
    case kRegrR2: return when(sxx != 0, syy == 0 ? 1 : sxy * sxy / (sxx * syy));
    case kRegrAvgX: return when(true, x_.Quotient(count_));
    case kRegrAvgY: return when(true, y_.Quotient(count_));
    case kRegrSxx: return when(true, sxx);
    case kRegrSyy: return when(true, syy);
    case kRegrSxy: return when(true, sxy);
    default: FailInvariant("the function is one of moments");
  }
}

}  // namespace qe
