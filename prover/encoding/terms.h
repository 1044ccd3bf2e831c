// Z3's terms, built so that constants fold and the order of operands does not count.
//
// Two plans often compute the same thing in another order, as `a AND b` and `b AND a` do. These
// builders give both the very same term, and then the solver has nothing left to search for.
#pragma once

#include <z3++.h>

#include <optional>
#include <utility>
#include <vector>

#include "engine/types/data_type.h"

namespace qe::prover {

// A z3::expr that is only ever copied. Z3 4.8 leaks the target of a move assignment.
class Term : public z3::expr {
 public:
  Term(const z3::expr& expr) : z3::expr(expr) {}  // NOLINT(google-explicit-constructor)
  Term(const Term&) = default;
  Term& operator=(const Term&) = default;
  // What a term is worth is the solver's to say. is_true() tells whether it is the constant.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  explicit operator bool() const = delete;
};

using Terms = std::vector<Term>;

Term Integer(z3::context& z3, Int128 value);
// Empty unless `term` is a whole number that fits.
std::optional<Int128> AsInteger(const Term& term);

Term Not(const Term& a);
Term All(z3::context& z3, const Terms& conditions);
Term Any(z3::context& z3, const Terms& conditions);

template <typename... More>
Term And(const Term& first, const More&... more) {
  return All(first.ctx(), {first, more...});
}
template <typename... More>
Term Or(const Term& first, const More&... more) {
  return Any(first.ctx(), {first, more...});
}
inline Term Implies(const Term& a, const Term& b) { return Or(Not(a), b); }

Term If(const Term& condition, const Term& then, const Term& otherwise);
Term Equal(const Term& a, const Term& b);
// FALSE is less than TRUE.
Term Less(const Term& a, const Term& b);
inline Term AtMost(const Term& a, const Term& b) { return Not(Less(b, a)); }
Term Within(const Term& integer, Range range);

// The rest are for integers, which have no bounds here.
Term Sum(z3::context& z3, const Terms& addends);
// How many of the conditions hold.
Term Count(z3::context& z3, const Terms& conditions);
Term Times(const Term& a, Int128 factor);
inline Term Plus(const Term& a, const Term& b) { return Sum(a.ctx(), {a, b}); }
inline Term Plus(const Term& a, Int128 b) { return Plus(a, Integer(a.ctx(), b)); }
inline Term Minus(const Term& a, const Term& b) { return Plus(a, Times(b, -1)); }
inline Term IsNegative(const Term& a) { return Less(a, Integer(a.ctx(), 0)); }
inline Term Is(const Term& a, Int128 value) { return Equal(a, Integer(a.ctx(), value)); }
inline Term Absolute(const Term& a) { return If(IsNegative(a), Times(a, -1), a); }
// These two take a positive divisor, and round down.
Term Quotient(const Term& a, Int128 divisor);
Term Remainder(const Term& a, Int128 divisor);

}  // namespace qe::prover
