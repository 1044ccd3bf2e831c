// Arithmetic on BIGINT and DECIMAL, and the casts between numbers.
#include <algorithm>

#include "prover/encoding/functions.h"

#include "engine/types/decimal.h"
#include "engine/types/decimal_quotient.h"

namespace qe::prover {
namespace {

bool IsExactNumber(DataType type) { return IsNumeric(type) && type != kDouble; }

// An unknown function that is defined as `exact` once a model gets it wrong. Most questions are
// settled without that, and so without arithmetic that is not linear.
Term Postponed(Problem& problem, const std::string& name, const Terms& operands, const Term& exact,
               const std::optional<Range>& bounds) {
  Term result = problem.Unknown(name, operands, problem.z3().int_sort());
  problem.Defer(result, name, Equal(result, exact));
  if (bounds) problem.AssumeWithin(result, *bounds);
  return result;
}

Term ProductOf(Problem& problem, const Term& a, const Term& b) {
  if (const std::optional<Int128> factor = AsInteger(a)) return Times(b, *factor);
  if (const std::optional<Int128> factor = AsInteger(b)) return Times(a, *factor);
  if (a.id() > b.id()) return ProductOf(problem, b, a);
  return Postponed(problem, "products of columns", {a, b}, a * b, problem.BoundsOf(a * b));
}

// Divides magnitudes, and so rounds toward zero.
Computed Divided(const CallSite& site, bool wants_remainder) {
  Problem& problem = site.problem;
  const Term& a = site.arguments[0];
  const Term& b = site.arguments[1];
  const Term dividend = Absolute(a);
  const Term divisor = If(Is(b, 0), Integer(problem.z3(), 1), Absolute(b));
  std::optional<Range> bounds = problem.BoundsOf(dividend);
  if (bounds) bounds->min = 0;
  const std::optional<Int128> constant = AsInteger(divisor);
  const Term magnitude = constant ? (wants_remainder ? Remainder : Quotient)(dividend, *constant)
                         : wants_remainder
                             ? Postponed(problem, "remainders of columns", {dividend, divisor},
                                         z3::mod(dividend, divisor), bounds)
                             : Postponed(problem, "quotients of columns", {dividend, divisor},
                                         dividend / divisor, bounds);
  const Term is_negative =
      wants_remainder ? IsNegative(a) : Not(Equal(IsNegative(a), IsNegative(b)));
  Computed result = site.Gives(If(is_negative, Times(magnitude, -1), magnitude));
  // Only the smallest BIGINT over -1 can leave the dividend's range.
  const Int128 least = RangeOf(site.target()).min;
  const bool can_overflow = !wants_remainder && site.target() == kBigint;
  result.fails = Or(Is(b, 0), And(problem.Boolean(can_overflow), Is(b, -1),
                                  problem.Outside(a, {least + 1, INT64_MAX})));
  return result;
}

Term OverConstant(const Term& integer, Int128 divisor, int scale) {
  const Term whole = z3::to_real(integer);
  if (divisor == 1 && scale == 0) return whole;
  return whole / z3::to_real(Times(Integer(integer.ctx(), divisor), PowerOfTen(scale))).simplify();
}

// To a multiple of `unit`, counted in such units. A half goes away from zero.
Term RoundedUnits(const Term& value, Int128 unit) {
  const Term magnitude = Quotient(Plus(Absolute(value), unit / 2), unit);
  return If(IsNegative(value), Times(magnitude, -1), magnitude);
}

std::optional<Computed> NumberCast(const CallSite& site) {
  Problem& problem = site.problem;
  const DataType from = site.type(0);
  const DataType to = site.target();
  if (from == to) return site.Gives(site.arguments[0]);
  if (from != kBoolean && !IsExactNumber(from)) return std::nullopt;
  const Term value = from == kBoolean ? Count(problem.z3(), site.arguments) : site.arguments[0];
  if (to == kBoolean) return site.Gives(Not(Is(value, 0)));
  if (to == kDouble) {
    constexpr Range kHeldExactly{-(Int128{1} << 53), Int128{1} << 53};
    const Term exact = OverConstant(value, 1, from.scale);
    if (from.scale > 0) return site.Gives(NearestDouble(problem, exact));
    const Term is_rounded = problem.Outside(value, kHeldExactly);
    const Term nearest = NearestDouble(problem, exact);
    problem.Assume(Or(is_rounded, Equal(nearest, exact)));
    return site.Gives(nearest);
  }
  if (!IsExactNumber(to)) return std::nullopt;
  return site.GivesIfItFits(to.scale >= from.scale
                                ? Times(value, PowerOfTen(to.scale - from.scale))
                                : RoundedUnits(value, PowerOfTen(from.scale - to.scale)));
}

std::optional<Computed> UnaryArithmetic(const CallSite& site) {
  const Term& a = site.arguments[0];
  const Int128 unit = PowerOfTen(site.type(0).scale);
  const Term floor = Times(Quotient(a, unit), unit);
  const Term ceiling = Times(Quotient(Plus(a, unit - 1), unit), unit);
  if (site.name == "-") return site.GivesIfItFits(Times(a, -1));
  if (site.name == "abs") return site.GivesIfItFits(Absolute(a));
  if (site.name == "floor") return site.GivesIfItFits(floor);
  if (site.name == "ceil") return site.GivesIfItFits(ceiling);
  if (site.name == "trunc") return site.GivesIfItFits(If(IsNegative(a), ceiling, floor));
  if (site.name == "round") return site.GivesIfItFits(Times(RoundedUnits(a, unit), unit));
  return std::nullopt;
}

// A divisor that is a constant or a count has few values. A case for each keeps the division
// linear.
std::optional<Computed> DecimalsDivided(const CallSite& site) {
  constexpr Int128 kMostCases = 64;
  const Term& divisor = site.arguments[1];
  const std::optional<Range> bounds = site.problem.BoundsOf(divisor);
  if (!bounds || bounds->min < 0 || bounds->max == 0 || bounds->max - bounds->min > kMostCases)
    return std::nullopt;
  const Term scaled = Times(site.arguments[0], PowerOfTen(site.type(1).scale));
  const Term quotient =
      NearestDouble(site.problem, ExactQuotient(scaled, divisor, *bounds, site.type(0).scale));
  return site.Gives(bounds->min > 0 ? quotient
                                    : If(Is(divisor, 0), site.Unknown().cell.value, quotient));
}

std::optional<Computed> BinaryArithmetic(const CallSite& site) {
  const Term& a = site.arguments[0];
  const Term& b = site.arguments[1];
  if (site.name == "+") return site.GivesIfItFits(Plus(a, b));
  if (site.name == "-") return site.GivesIfItFits(Minus(a, b));
  if (site.name == "*") return site.GivesIfItFits(ProductOf(site.problem, a, b));
  if (site.name == "%") return Divided(site, /*wants_remainder=*/true);
  if (site.name != "/") return std::nullopt;
  if (site.target() == kBigint) return Divided(site, /*wants_remainder=*/false);
  return DecimalsDivided(site);
}

}  // namespace

std::optional<Computed> EncodeArithmetic(const CallSite& site) {
  if (site.name == "cast") return NumberCast(site);
  if (site.name == "single_row") {
    return Computed{site.Gives(site.problem.Boolean(true)).cell,
                    Less(Integer(site.problem.z3(), 1), site.arguments[1])};
  }
  if (!std::ranges::all_of(site.call.args(), IsExactNumber, &ScalarExpr::type)) return std::nullopt;
  if (site.arguments.size() == 1) return UnaryArithmetic(site);
  return site.arguments.size() == 2 ? BinaryArithmetic(site) : std::nullopt;
}

Term ExactQuotient(const Term& integer, const Term& divisor, Range divisors, int scale) {
  Int128 value = std::max<Int128>(divisors.min, 1);
  Term quotient = OverConstant(integer, value, scale);
  while (++value <= divisors.max)
    quotient = If(Is(divisor, value), OverConstant(integer, value, scale), quotient);
  return quotient;
}

Term NearestDouble(Problem& problem, const Term& exact) {
  const auto nearest_to = [&problem](const Term& real) {
    return problem.Unknown("nearest double", {real}, problem.z3().real_sort());
  };
  Term nearest = nearest_to(exact);
  const Term slack = exact / problem.z3().real_val(int64_t{1} << 53);
  problem.Assume(Or(And(AtMost(exact - slack, nearest), AtMost(nearest, exact + slack)),
                    And(AtMost(exact + slack, nearest), AtMost(nearest, exact - slack))));
  const auto lesson = [&problem, exact, nearest_to](const z3::model& model) -> std::optional<Term> {
    const Term real = model.eval(exact, true);
    if (!real.is_numeral()) return std::nullopt;
    const std::optional<Int128> above = AsInteger(real.numerator());
    const std::optional<Int128> below = AsInteger(real.denominator());
    if (!above || !below) return std::nullopt;
    const Value rounded = Value::Double(DecimalQuotient(*above, 0, *below, 0));
    return Equal(nearest_to(real), problem.codec().Encode(rounded, kDouble).value);
  };
  problem.Defer(nearest, "rounding to DOUBLE", Problem::Lesson(lesson));
  return nearest;
}

}  // namespace qe::prover
