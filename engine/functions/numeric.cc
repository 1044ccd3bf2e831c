// Arithmetic on BIGINT, DECIMAL and DOUBLE.
#include <algorithm>
#include <cmath>

#include "engine/functions/registry.h"
#include "engine/functions/routine.h"
#include "engine/types/decimal.h"
#include "engine/types/decimal_quotient.h"

namespace qe {
namespace {

Fault Checked(const Call&, int64_t, bool overflowed) { return OverflowIf(overflowed); }
Fault Checked(const Call& call, Int128 result, bool overflowed) {
  return OverflowIf(overflowed || !FitsPrecision(result, call.types.result.precision));
}

template <typename T>
Fault Add(const Call& call, T& result, T a, T b) {
  const bool overflowed = __builtin_add_overflow(a, b, &result);
  return Checked(call, result, overflowed);
}

template <typename T>
Fault Subtract(const Call& call, T& result, T a, T b) {
  const bool overflowed = __builtin_sub_overflow(a, b, &result);
  return Checked(call, result, overflowed);
}

template <typename T>
Fault Multiply(const Call& call, T& result, T a, T b) {
  const bool overflowed = __builtin_mul_overflow(a, b, &result);
  return Checked(call, result, overflowed);
}

template <typename T>
Fault Negate(const Call& call, T& result, T a) {
  return Subtract<T>(call, result, 0, a);
}

template <typename T>
Fault Absolute(const Call& call, T& result, T a) {
  result = a;
  return a < 0 ? Negate(call, result, a) : Fault::kNone;
}

template <typename T>
Fault Remainder(const Call&, T& result, T a, T b) {
  if (b == 0) return Fault::kDivisionByZero;
  result = b == -1 ? 0 : a % b;  // The smallest BIGINT % -1 traps.
  return Fault::kNone;
}

Fault DivideIntegers(const Call& call, int64_t& result, int64_t a, int64_t b) {
  if (b == 0) return Fault::kDivisionByZero;
  if (b == -1) return Negate(call, result, a);
  result = a / b;
  return Fault::kNone;
}

Fault DivideDecimals(const Call& call, double& result, Int128 a, Int128 b) {
  result = DecimalQuotient(a, call.types.arguments[0].scale, b, call.types.arguments[1].scale);
  return Fault::kNone;
}

template <auto kOperation, typename... Doubles>
Fault Ieee(const Call&, double& result, Doubles... arguments) {
  result = kOperation(arguments...);
  return Fault::kNone;
}

double Sum(double a, double b) { return a + b; }
double Difference(double a, double b) { return a - b; }
double Product(double a, double b) { return a * b; }
double Quotient(double a, double b) { return a / b; }
double Modulo(double a, double b) { return std::fmod(a, b); }
double Opposite(double a) { return -a; }
double Unsigned(double a) { return std::fabs(a); }

Bounds QuotientBounds(const Function& function, const Signature& types,
                      std::span<const Range> ranges) {
  return (ranges[1].Contains(0) ? MayFail : AtCorners)(function, types, ranges);
}

// A remainder has its dividend's sign, and is smaller than both operands.
Bounds RemainderBounds(const Function&, const Signature&, std::span<const Range> ranges) {
  const Int128 most = std::max({-ranges[1].min, ranges[1].max, Int128{1}}) - 1;
  return {{std::clamp<Int128>(ranges[0].min, -most, 0), std::clamp<Int128>(ranges[0].max, 0, most)},
          ranges[1].Contains(0)};
}

Bounds AbsoluteBounds(const Function& function, const Signature& types,
                      std::span<const Range> ranges) {
  Bounds bounds = AtCorners(function, types, ranges);
  if (bounds.can_fail || ranges[0].Contains(0)) bounds.range.min = 0;
  return bounds;
}

// The // operator, and / where one side is a UBIGINT. Both sides have one scale.
Fault WholeQuotient(const Call& call, Int128& result, Int128 a, Int128 b) {
  if (b == 0) return Fault::kDivisionByZero;
  return StoreInRange(call, result, std::optional(a / b));
}

std::optional<DataType> WholeDecimal(std::span<const DataType> types) {
  return DataType::Decimal(types[0].precision, 0);
}

std::optional<DataType> SameDecimal(std::span<const DataType> types) { return types[0]; }

template <int kCarryDigits>
std::optional<DataType> WiderDecimal(std::span<const DataType> types) {
  return DataType::Decimal(std::max(types[0].precision, types[1].precision) + kCarryDigits,
                           types[0].scale);
}

std::optional<DataType> ProductDecimal(std::span<const DataType> types) {
  const int scale = types[0].scale + types[1].scale;
  if (scale > kMaxPrecision) return std::nullopt;
  return DataType::Decimal(types[0].precision + types[1].precision, scale);
}

}  // namespace

std::vector<Function> NumericFunctions() {
  constexpr TypeKind kInt = TypeKind::kBigint;
  constexpr TypeKind kDec = TypeKind::kDecimal;
  constexpr TypeKind kReal = TypeKind::kDouble;
  constexpr bool kSameScale = true;
  return {
      {"+", {kInt, kInt}, kInt, RoutineOf<Add<int64_t>>(), AtCorners},
      {"-", {kInt, kInt}, kInt, RoutineOf<Subtract<int64_t>>(), AtCorners},
      {"*", {kInt, kInt}, kInt, RoutineOf<Multiply<int64_t>>(), AtCorners},
      {"/", {kInt, kInt}, kInt, RoutineOf<DivideIntegers>(), QuotientBounds},
      {"%", {kInt, kInt}, kInt, RoutineOf<Remainder<int64_t>>(), RemainderBounds},
      {"-", {kInt}, kInt, RoutineOf<Negate<int64_t>>(), AtCorners},
      {"abs", {kInt}, kInt, RoutineOf<Absolute<int64_t>>(), AbsoluteBounds},

      {"+", {kDec, kDec}, kDec, RoutineOf<Add<Int128>>(), AtCorners, WiderDecimal<1>, kSameScale},
      {"-",
       {kDec, kDec},
       kDec,
       RoutineOf<Subtract<Int128>>(),
       AtCorners,
       WiderDecimal<1>,
       kSameScale},
      {"*", {kDec, kDec}, kDec, RoutineOf<Multiply<Int128>>(), AtCorners, ProductDecimal},
      {"/", {kDec, kDec}, kReal, RoutineOf<DivideDecimals>(), NeverFails},
      {"%",
       {kDec, kDec},
       kDec,
       RoutineOf<Remainder<Int128>>(),
       RemainderBounds,
       WiderDecimal<0>,
       kSameScale},
      {"//", {kDec, kDec}, kDec, RoutineOf<WholeQuotient>(), MayFail, WholeDecimal, kSameScale},
      {"-", {kDec}, kDec, RoutineOf<Negate<Int128>>(), AtCorners, SameDecimal},
      {"abs", {kDec}, kDec, RoutineOf<Absolute<Int128>>(), AbsoluteBounds, SameDecimal},

      {"+", {kReal, kReal}, kReal, RoutineOf<Ieee<Sum, double, double>>(), NeverFails},
      {"-", {kReal, kReal}, kReal, RoutineOf<Ieee<Difference, double, double>>(), NeverFails},
      {"*", {kReal, kReal}, kReal, RoutineOf<Ieee<Product, double, double>>(), NeverFails},
      {"/", {kReal, kReal}, kReal, RoutineOf<Ieee<Quotient, double, double>>(), NeverFails},
      {"%", {kReal, kReal}, kReal, RoutineOf<Ieee<Modulo, double, double>>(), NeverFails},
      {"-", {kReal}, kReal, RoutineOf<Ieee<Opposite, double>>(), NeverFails},
      {"abs", {kReal}, kReal, RoutineOf<Ieee<Unsigned, double>>(), NeverFails},
  };
}

}  // namespace qe
