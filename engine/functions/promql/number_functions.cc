// PromQL's operators and functions of sample values. They follow IEEE 754, and never fail.
#include <cmath>
#include <numbers>

#include "absl/time/civil_time.h"

#include "engine/functions/registry.h"
#include "engine/functions/routine.h"

namespace qe {
namespace {

template <auto kOperation, typename... Doubles>
Fault Compute(const Call&, double& result, Doubles... arguments) {
  result = kOperation(arguments...);
  return Fault::kNone;
}

template <auto kOperation, typename... Doubles>
Function Of(std::string_view name) {
  return {name, std::vector(sizeof...(Doubles), TypeKind::kDouble), TypeKind::kDouble,
          RoutineOf<Compute<kOperation, Doubles...>>(), NeverFails};
}

template <double (*kOperation)(double)>
Function Unary(std::string_view name) {
  return Of<kOperation, double>(name);
}

template <double (*kOperation)(double, double)>
Function Binary(std::string_view name) {
  return Of<kOperation, double, double>(name);
}

double Negate(double x) { return -x; }
double Add(double a, double b) { return a + b; }
double Subtract(double a, double b) { return a - b; }
double Multiply(double a, double b) { return a * b; }
double Divide(double a, double b) { return a / b; }
double Sign(double x) { return x > 0 ? 1 : (x < 0 ? -1 : x); }
double Degrees(double x) { return x * 180 / std::numbers::pi; }
double Radians(double x) { return x * std::numbers::pi / 180; }

// As Go's math.Min: an infinity wins, then NaN, and -0 is less than 0.
double Min(double a, double b) {
  if (a == -INFINITY || b == -INFINITY) return -INFINITY;
  if (std::isnan(a) || std::isnan(b)) return NAN;
  return a < b || (a == b && std::signbit(a)) ? a : b;
}
double Max(double a, double b) { return -Min(-a, -b); }
double Clamp(double x, double low, double high) { return Max(low, Min(high, x)); }

// Dividing by the inverse is the more exact for the usual 0.1 and 0.01.
double Round(double x, double nearest) {
  const double inverse = 1 / nearest;
  return std::floor(x * inverse + 0.5) / inverse;
}

using Civil = absl::CivilSecond;

template <int64_t (*kPart)(Civil)>
double PartOf(double seconds) {
  if (!(std::abs(seconds) < 0x1p62)) return NAN;
  return static_cast<double>(kPart(Civil(1970) + static_cast<int64_t>(seconds)));
}

int64_t Minute(Civil time) { return time.minute(); }
int64_t Hour(Civil time) { return time.hour(); }
int64_t DayOfWeek(Civil time) { return (static_cast<int>(absl::GetWeekday(time)) + 1) % 7; }
int64_t DayOfMonth(Civil time) { return time.day(); }
int64_t DayOfYear(Civil time) { return absl::GetYearDay(time); }
int64_t DaysInMonth(Civil time) { return (absl::CivilDay(absl::CivilMonth(time) + 1) - 1).day(); }
int64_t Month(Civil time) { return time.month(); }
int64_t Year(Civil time) { return time.year(); }

}  // namespace

std::vector<Function> PromqlNumberFunctions() {
  return {
      Unary<Negate>("-"),
      Binary<Add>("+"),
      Binary<Subtract>("-"),
      Binary<Multiply>("*"),
      Binary<Divide>("/"),
      Binary<std::fmod>("%"),
      Binary<std::pow>("^"),
      Binary<std::atan2>("atan2"),
      Unary<std::fabs>("abs"),
      Unary<std::ceil>("ceil"),
      Unary<std::floor>("floor"),
      Unary<std::exp>("exp"),
      Unary<std::sqrt>("sqrt"),
      Unary<std::log>("ln"),
      Unary<std::log2>("log2"),
      Unary<std::log10>("log10"),
      Unary<Sign>("sgn"),
      Unary<Degrees>("deg"),
      Unary<Radians>("rad"),
      Unary<std::sin>("sin"),
      Unary<std::cos>("cos"),
      Unary<std::tan>("tan"),
      Unary<std::asin>("asin"),
      Unary<std::acos>("acos"),
      Unary<std::atan>("atan"),
      Unary<std::sinh>("sinh"),
      Unary<std::cosh>("cosh"),
      Unary<std::tanh>("tanh"),
      Unary<std::asinh>("asinh"),
      Unary<std::acosh>("acosh"),
      Unary<std::atanh>("atanh"),
      Binary<Round>("round"),
      Binary<Max>("clamp_min"),
      Binary<Min>("clamp_max"),
      Of<Clamp, double, double, double>("clamp"),
      Binary<Min>("min_of"),
      Binary<Max>("max_of"),
      Unary<PartOf<Minute>>("minute"),
      Unary<PartOf<Hour>>("hour"),
      Unary<PartOf<DayOfWeek>>("day_of_week"),
      Unary<PartOf<DayOfMonth>>("day_of_month"),
      Unary<PartOf<DayOfYear>>("day_of_year"),
      Unary<PartOf<DaysInMonth>>("days_in_month"),
      Unary<PartOf<Month>>("month"),
      Unary<PartOf<Year>>("year"),
  };
}

}  // namespace qe
