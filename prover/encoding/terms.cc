#include "prover/encoding/terms.h"

#include <algorithm>

#include "engine/types/calendar.h"
#include "engine/types/decimal.h"

namespace qe::prover {
namespace {

bool IsOperation(const Term& term, Z3_decl_kind kind) {
  return term.is_app() && term.decl().decl_kind() == kind;
}

z3::expr_vector VectorOf(z3::context& z3, const Terms& terms) {
  z3::expr_vector vector(z3);
  for (const Term& term : terms) vector.push_back(term);
  return vector;
}

// Takes the operands out of small nested operations of that kind, and sorts them all.
Terms Flattened(const Terms& operands, Z3_decl_kind kind) {
  constexpr unsigned kSmall = 12;
  Terms flat;
  for (const Term& operand : operands) {
    if (!IsOperation(operand, kind) || operand.num_args() > kSmall) {
      flat.push_back(operand);
      continue;
    }
    for (unsigned i = 0; i < operand.num_args(); ++i) flat.emplace_back(operand.arg(i));
  }
  std::ranges::sort(flat, {}, &Term::id);
  return flat;
}

// AND if the decisive value is FALSE, and otherwise OR.
Term Connected(z3::context& z3, bool decisive, const Terms& conditions) {
  Terms open;
  for (const Term& condition : conditions) {
    const Z3_lbool constant = condition.bool_value();
    if (constant == Z3_L_UNDEF) {
      open.push_back(condition);
    } else if ((constant == Z3_L_TRUE) == decisive) {
      return condition;
    }
  }
  if (open.size() > 1) open = Flattened(open, decisive ? Z3_OP_OR : Z3_OP_AND);
  open.erase(std::ranges::unique(open, {}, &Term::id).begin(), open.end());
  for (const Term& condition : open) {
    if (condition.is_not() &&
        std::ranges::binary_search(open, condition.arg(0).id(), {}, &Term::id))
      return z3.bool_val(decisive);
  }
  if (open.empty()) return z3.bool_val(!decisive);
  if (open.size() == 1) return open[0];
  return decisive ? z3::mk_or(VectorOf(z3, open)) : z3::mk_and(VectorOf(z3, open));
}

// The constant factor of a product, if it has one.
std::optional<Int128> FactorOf(const Term& term) {
  return IsOperation(term, Z3_OP_MUL) && term.num_args() == 2 ? AsInteger(term.arg(0))
                                                              : std::nullopt;
}

}  // namespace

Term Integer(z3::context& z3, Int128 value) {
  return kInt64Range.Contains(value) ? z3.int_val(static_cast<int64_t>(value))
                                     : z3.int_val(FormatDecimal(value, 0).c_str());
}

std::optional<Int128> AsInteger(const Term& term) {
  if (!term.is_numeral() || !term.is_int()) return std::nullopt;
  if (int64_t small = 0; term.is_numeral_i64(small)) return small;
  const std::string_view text = Z3_get_numeral_string(term.ctx(), term);
  const int sign = text.starts_with('-') ? -1 : 1;
  Int128 value = 0;
  for (const char digit : text.substr(sign < 0 ? 1 : 0)) {
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, digit - '0', &value))
      return std::nullopt;
  }
  return sign * value;
}

Term Not(const Term& a) {
  if (a.is_true() || a.is_false()) return a.ctx().bool_val(a.is_false());
  return a.is_not() ? a.arg(0) : !a;
}

Term All(z3::context& z3, const Terms& conditions) { return Connected(z3, false, conditions); }
Term Any(z3::context& z3, const Terms& conditions) { return Connected(z3, true, conditions); }

Term If(const Term& condition, const Term& then, const Term& otherwise) {
  if (condition.is_true() || z3::eq(then, otherwise)) return then;
  if (condition.is_false()) return otherwise;
  if (condition.is_not()) return If(condition.arg(0), otherwise, then);
  if (then.is_true()) return Or(condition, otherwise);
  if (then.is_false()) return And(Not(condition), otherwise);
  if (otherwise.is_true()) return Implies(condition, then);
  if (otherwise.is_false()) return And(condition, then);
  return z3::ite(condition, then, otherwise);
}

Term Equal(const Term& a, const Term& b) {
  if (z3::eq(a, b)) return a.ctx().bool_val(true);
  if (a.is_numeral() && b.is_numeral()) return a.ctx().bool_val(false);
  if (a.is_true() || a.is_false()) return a.is_true() ? b : Not(b);
  if (b.is_true() || b.is_false()) return Equal(b, a);
  return a.id() < b.id() ? z3::operator==(a, b) : z3::operator==(b, a);
}

Term Less(const Term& a, const Term& b) {
  if (a.is_bool()) return And(Not(a), b);
  if (z3::eq(a, b)) return a.ctx().bool_val(false);
  if (!a.is_numeral() || !b.is_numeral()) return z3::operator<(a, b);
  const std::optional<Int128> x = AsInteger(a);
  const std::optional<Int128> y = AsInteger(b);
  return x && y ? a.ctx().bool_val(*x < *y) : z3::operator<(a, b).simplify();
}

Term Within(const Term& integer, Range range) {
  z3::context& z3 = integer.ctx();
  return And(AtMost(Integer(z3, range.min), integer), AtMost(integer, Integer(z3, range.max)));
}

Term Sum(z3::context& z3, const Terms& addends) {
  Int128 constant = 0;
  Terms open;
  for (const Term& addend : Flattened(addends, Z3_OP_ADD)) {
    const std::optional<Int128> value = AsInteger(addend);
    if (Int128 sum = 0; value && !__builtin_add_overflow(constant, *value, &sum)) {
      constant = sum;
    } else {
      open.push_back(addend);
    }
  }
  if (constant != 0 || open.empty()) open.push_back(Integer(z3, constant));
  return open.size() == 1 ? open[0] : Term(z3::sum(VectorOf(z3, open)));
}

Term Count(z3::context& z3, const Terms& conditions) {
  Terms ones;
  for (const Term& condition : conditions) {
    if (!condition.is_false()) ones.push_back(If(condition, Integer(z3, 1), Integer(z3, 0)));
  }
  return Sum(z3, ones);
}

Term Times(const Term& a, Int128 factor) {
  if (factor == 1) return a;
  const std::optional<Int128> value = factor == 0 ? 0 : AsInteger(a);
  if (Int128 product = 0; value && !__builtin_mul_overflow(*value, factor, &product))
    return Integer(a.ctx(), product);
  return z3::operator*(Integer(a.ctx(), factor), a);
}

Term Quotient(const Term& a, Int128 divisor) {
  if (divisor == 1) return a;
  if (const std::optional<Int128> value = AsInteger(a))
    return Integer(a.ctx(), FloorDivide(*value, divisor));
  if (const std::optional<Int128> factor = FactorOf(a); factor && *factor % divisor == 0)
    return Times(a.arg(1), *factor / divisor);
  return z3::operator/(a, Integer(a.ctx(), divisor));
}

Term Remainder(const Term& a, Int128 divisor) {
  if (const std::optional<Int128> value = AsInteger(a))
    return Integer(a.ctx(), FloorRemainder(*value, divisor));
  if (FactorOf(a).value_or(1) % divisor == 0) return Integer(a.ctx(), 0);
  return z3::mod(a, Integer(a.ctx(), divisor));
}

}  // namespace qe::prover
