#include "prover/encoding/problem.h"

#include "engine/base/watch.h"

namespace qe::prover {
namespace {

std::optional<Range> SumOfRanges(Range a, Range b) {
  Range sum;
  if (__builtin_add_overflow(a.min, b.min, &sum.min) ||
      __builtin_add_overflow(a.max, b.max, &sum.max))
    return std::nullopt;
  return sum;
}

std::optional<Range> ProductOfRanges(Range a, Range b) {
  std::optional<Range> hull;
  for (const Int128 x : {a.min, a.max}) {
    for (const Int128 y : {b.min, b.max}) {
      Int128 corner = 0;
      if (__builtin_mul_overflow(x, y, &corner)) return std::nullopt;
      hull = hull.value_or(Range{corner, corner}).Hull({corner, corner});
    }
  }
  return hull;
}

}  // namespace

Term Problem::Fresh(const z3::sort& sort) {
  return z3_.constant(z3_.int_symbol(constants_++), sort);
}

Term Problem::Unknown(const std::string& name, const Terms& arguments,
                      const z3::sort& result) const {
  z3::sort_vector sorts(z3_);
  z3::expr_vector values(z3_);
  for (const Term& argument : arguments) {
    sorts.push_back(argument.get_sort());
    values.push_back(argument);
  }
  return z3_.function(name.c_str(), sorts, result)(values);
}

void Problem::Assume(const Term& fact) {
  if (!fact.is_true() && assumed_.insert(fact.id()).second) assumptions_.push_back(fact);
}

void Problem::AssumeWithin(const Term& integer, Range range) {
  Assume(Within(integer, range));
  bounds_.insert_or_assign(integer.id(), std::pair(integer, range));
}

void Problem::Defer(const Term& subject, std::string name, Lesson lesson) {
  if (subjects_.insert(subject.id()).second)
    deferred_.push_back({subject, std::move(name), std::move(lesson)});
}

void Problem::Defer(const Term& subject, std::string name, const Term& fact) {
  Defer(subject, std::move(name), Lesson([fact](const z3::model&) { return fact; }));
}

void Problem::NoteCut(const Term& condition, std::string reason) {
  if (condition.is_false()) return;
  cuts_.push_back(condition);
  cut_reason_ = std::move(reason);
}

void Problem::Spend(size_t terms) {
  constexpr size_t kMostTerms = 200'000;
  Checkpoint();
  spent_ += terms;
  if (spent_ > kMostTerms) throw Unencodable{"the formula is too large"};
}

std::optional<Range> Problem::BoundsOf(const Term& integer) {
  if (const auto known = bounds_.find(integer.id()); known != bounds_.end())
    return known->second.second;
  const std::optional<Range> bounds = DeriveBounds(integer);
  bounds_.try_emplace(integer.id(), integer, bounds);
  return bounds;
}

std::optional<Range> Problem::DeriveBounds(const Term& integer) {
  if (const std::optional<Int128> value = AsInteger(integer)) return Range{*value, *value};
  if (integer.is_numeral()) return std::nullopt;
  const Z3_decl_kind kind = integer.decl().decl_kind();
  if (kind == Z3_OP_IDIV || kind == Z3_OP_MOD) {
    const Int128 divisor = AsInteger(integer.arg(1)).value_or(0);
    if (divisor <= 0) return std::nullopt;
    if (kind == Z3_OP_MOD) return Range{0, divisor - 1};
    const std::optional<Range> whole = BoundsOf(integer.arg(0));
    return whole ? std::optional(
                       Range{whole->min / divisor - (whole->min < 0 ? 1 : 0), whole->max / divisor})
                 : std::nullopt;
  }
  if (kind != Z3_OP_ITE && kind != Z3_OP_ADD && kind != Z3_OP_MUL) return std::nullopt;
  const unsigned first = kind == Z3_OP_ITE ? 1 : 0;
  std::optional<Range> bounds = BoundsOf(integer.arg(first));
  for (unsigned i = first + 1; bounds && i < integer.num_args(); ++i) {
    const std::optional<Range> next = BoundsOf(integer.arg(i));
    if (!next) return std::nullopt;
    bounds = kind == Z3_OP_ITE   ? bounds->Hull(*next)
             : kind == Z3_OP_ADD ? SumOfRanges(*bounds, *next)
                                 : ProductOfRanges(*bounds, *next);
  }
  return bounds;
}

Term Problem::Outside(const Term& integer, Range range) {
  const std::optional<Range> bounds = BoundsOf(integer);
  return bounds && range.Contains(*bounds) ? Boolean(false) : Not(Within(integer, range));
}

Terms Problem::Corrections(const z3::model& model, std::set<std::string>& names) {
  Terms corrections;
  for (const Deferred& deferred : deferred_) {
    Checkpoint();
    const std::optional<Term> fact = deferred.lesson(model);
    if (!fact || model.eval(*fact, true).is_true()) continue;
    corrections.push_back(*fact);
    names.insert(deferred.name);
  }
  return corrections;
}

std::set<std::string> Problem::NamesOfDeferred() const {
  std::set<std::string> names;
  for (const Deferred& deferred : deferred_) names.insert(deferred.name);
  return names;
}

}  // namespace qe::prover
