// Rounding, powers, trigonometry, and the bits and divisors of integers.
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/functions/generic.h"
#include "engine/functions/kind_names.h"
#include "engine/functions/registry.h"
#include "engine/functions/routine.h"
#include "engine/types/decimal.h"
#include "engine/types/printed_digits.h"

namespace qe {
namespace {

template <double (*kOperation)(double)>
Fault OfOne(const Call&, double& result, double a) {
  result = kOperation(a);
  return Fault::kNone;
}

template <double (*kOperation)(double, double)>
Fault OfTwo(const Call&, double& result, double a, double b) {
  result = kOperation(a, b);
  return Fault::kNone;
}

template <double (*kOperation)(double)>
Function Unary(std::string_view name) {
  return {name, {kReal}, kReal, RoutineOf<OfOne<kOperation>>(), NeverFails};
}

template <double (*kOperation)(double, double)>
Function Binary(std::string_view name) {
  return {name, {kReal, kReal}, kReal, RoutineOf<OfTwo<kOperation>>(), NeverFails};
}

double Cotangent(double x) { return 1 / std::tan(x); }
double Degrees(double x) { return x * (180 / std::numbers::pi); }
double Radians(double x) { return x * (std::numbers::pi / 180); }
double Sign(double x) { return x > 0 ? 1 : (x < 0 ? -1 : x + 0.0); }
double Logarithm(double base, double x) { return std::log10(x) / std::log10(base); }

Fault IsNan(const Call&, uint8_t& result, double x) {
  result = std::isnan(x) ? 1 : 0;
  return Fault::kNone;
}

enum class Rounding : uint8_t { kNearest, kTowardZero, kDown, kUp };

// To `places` digits after the point; negative for tens, hundreds and so on.
template <Rounding kRounding, typename T>
Fault RoundExact(const Call& call, T& result, T value, int64_t places) {
  const Int128 dropped = std::max<Int128>(Int128{call.types.arguments[0].scale} - places, 0);
  if (dropped > kMaxPrecision) return StoreInRange(call, result, std::optional<Int128>(0));
  const Int128 unit = PowerOfTen(static_cast<int>(dropped));
  const Int128 rest = value % unit;
  const bool grows = kRounding == Rounding::kNearest ? Magnitude(rest) >= unit - Magnitude(rest)
                                                     : (kRounding == Rounding::kDown && rest < 0) ||
                                                           (kRounding == Rounding::kUp && rest > 0);
  return StoreInRange(call, result,
                      std::optional(value - rest + (grows ? (rest < 0 ? -unit : unit) : 0)));
}

template <Rounding kRounding, typename T>
Fault RoundToWhole(const Call& call, T& result, T value) {
  return RoundExact<kRounding>(call, result, value, 0);
}

template <double (*kToPlaces)(double, int64_t)>
Fault RoundDouble(const Call&, double& result, double value, int64_t places) {
  result = kToPlaces(value, places);
  return Fault::kNone;
}

std::optional<DataType> WithCarry(std::span<const DataType> types) {
  return DataType::Decimal(types[0].precision + 1, types[0].scale);
}

template <Rounding kRounding, double (*kToWhole)(double)>
void AddRounding(std::string_view name, std::vector<Function>& functions) {
  functions.insert(
      functions.end(),
      {Unary<kToWhole>(name),
       {name, {kInt}, kInt, RoutineOf<RoundToWhole<kRounding, int64_t>>(), AtCorners},
       {name, {kDec}, kDec, RoutineOf<RoundToWhole<kRounding, Int128>>(), AtCorners, WithCarry}});
}

// Monotonic in the value, and not in the places.
Bounds RoundingBounds(const Function& function, const Signature& types,
                      std::span<const Range> ranges) {
  return (ranges[1].min == ranges[1].max ? AtCorners : MayFail)(function, types, ranges);
}

template <Rounding kRounding, double (*kToPlaces)(double, int64_t)>
void AddRoundingToPlaces(std::string_view name, std::vector<Function>& functions) {
  functions.insert(
      functions.end(),
      {{name, {kReal, kInt}, kReal, RoutineOf<RoundDouble<kToPlaces>>(), NeverFails},
       {name, {kInt, kInt}, kInt, RoutineOf<RoundExact<kRounding, int64_t>>(), RoundingBounds},
       {name,
        {kDec, kInt},
        kDec,
        RoutineOf<RoundExact<kRounding, Int128>>(),
        RoundingBounds,
        WithCarry}});
}

Int128 Divisor(int64_t a, int64_t b) {
  return std::gcd(static_cast<uint64_t>(Magnitude(a)), static_cast<uint64_t>(Magnitude(b)));
}

Fault Gcd(const Call& call, int64_t& result, int64_t a, int64_t b) {
  return StoreInRange(call, result, std::optional(Divisor(a, b)));
}

Fault Lcm(const Call& call, int64_t& result, int64_t a, int64_t b) {
  const Int128 multiple = a == 0 ? 0 : Magnitude(a / Divisor(a, b) * b);
  return StoreInRange(call, result, std::optional(multiple));
}

Fault Factorial(const Call&, int64_t& result, int64_t n) {
  if (n < 0) return Fault::kInvalidArgument;
  for (result = 1; n > 1; --n) {
    if (__builtin_mul_overflow(result, n, &result)) return Fault::kOverflow;
  }
  return Fault::kNone;
}

uint64_t And(int64_t a, int64_t b) { return a & b; }
uint64_t Or(int64_t a, int64_t b) { return a | b; }
uint64_t Xor(int64_t a, int64_t b) { return a ^ b; }
uint64_t ShiftRight(int64_t a, int64_t count) { return a >> (count & 63); }
uint64_t ShiftLeft(int64_t a, int64_t count) { return static_cast<uint64_t>(a) << (count & 63); }

template <uint64_t (*kOperation)(int64_t, int64_t)>
Fault OfBits(const Call&, int64_t& result, int64_t a, int64_t b) {
  result = static_cast<int64_t>(kOperation(a, b));
  return Fault::kNone;
}

template <uint64_t (*kOperation)(int64_t, int64_t)>
Function Bitwise(std::string_view name) {
  return {name, {kInt, kInt}, kInt, RoutineOf<OfBits<kOperation>>(), NeverFails};
}

// One side is a UBIGINT, and the other becomes one.
std::optional<Signature> BindUnsigned(std::span<const Argument> arguments) {
  const auto is_integer = [](DataType type) { return type == kUbigint || type == kBigint; };
  if (arguments.size() != 2 || std::ranges::count(arguments, kUbigint, &Argument::type) == 0 ||
      !std::ranges::all_of(arguments, is_integer, &Argument::type))
    return std::nullopt;
  return Signature{{kUbigint, kUbigint}, kUbigint};
}

template <char kSymbol>
Fault OfUnsignedBits(const Call&, Item& result, ItemSpan args) {
  const auto a = static_cast<uint64_t>(args[0].integer());
  const auto b = static_cast<uint64_t>(args[1].integer());
  const uint64_t shifted = b >= 64 ? 0 : (kSymbol == '<' ? a << b : a >> b);
  return Give(result, Item::Integer(kSymbol == '&'   ? a & b
                                    : kSymbol == '|' ? a | b
                                    : kSymbol == '^' ? a ^ b
                                                     : shifted));
}

}  // namespace

std::vector<Function> MathFunctions() {
  std::vector<Function> functions = {
      Unary<::sqrt>("sqrt"),
      Unary<::cbrt>("cbrt"),
      Unary<::exp>("exp"),
      Unary<::log>("ln"),
      Unary<::log2>("log2"),
      Unary<::log10>("log10"),
      Unary<::log10>("log"),
      Binary<Logarithm>("log"),
      Binary<::pow>("power"),
      Unary<::sin>("sin"),
      Unary<::cos>("cos"),
      Unary<::tan>("tan"),
      Unary<Cotangent>("cot"),
      Unary<::asin>("asin"),
      Unary<::acos>("acos"),
      Unary<::atan>("atan"),
      Binary<::atan2>("atan2"),
      Unary<::sinh>("sinh"),
      Unary<::cosh>("cosh"),
      Unary<::tanh>("tanh"),
      Unary<::asinh>("asinh"),
      Unary<::acosh>("acosh"),
      Unary<::atanh>("atanh"),
      Unary<Degrees>("degrees"),
      Unary<Radians>("radians"),
      Unary<Sign>("signum"),
      {"isnan", {kReal}, TypeKind::kBoolean, RoutineOf<IsNan>(), NeverFails},
      {"gcd", {kInt, kInt}, kInt, RoutineOf<Gcd>()},
      {"lcm", {kInt, kInt}, kInt, RoutineOf<Lcm>()},
      {"factorial", {kInt}, kInt, RoutineOf<Factorial>()},
      Bitwise<And>("&"),
      Bitwise<Or>("|"),
      Bitwise<Xor>("^"),
      Bitwise<ShiftLeft>("<<"),
      Bitwise<ShiftRight>(">>"),
      Generic("&", BindUnsigned, OfUnsignedBits<'&'>),
      Generic("|", BindUnsigned, OfUnsignedBits<'|'>),
      Generic("^", BindUnsigned, OfUnsignedBits<'^'>),
      Generic("<<", BindUnsigned, OfUnsignedBits<'<'>),
      Generic(">>", BindUnsigned, OfUnsignedBits<'>'>),
  };
  AddRounding<Rounding::kDown, ::floor>("floor", functions);
  AddRounding<Rounding::kUp, ::ceil>("ceil", functions);
  AddRounding<Rounding::kNearest, ::round>("round", functions);
  AddRounding<Rounding::kTowardZero, ::trunc>("trunc", functions);
  AddRoundingToPlaces<Rounding::kNearest, RoundPrintedDigits>("round", functions);
  AddRoundingToPlaces<Rounding::kTowardZero, TruncatePrintedDigits>("trunc", functions);
  return functions;
}

}  // namespace qe
