// The part of QueryWriter that writes values and conditions.
#include <algorithm>

#include "engine/functions/registry.h"
#include "fuzz/generator/literals.h"
#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {
namespace {

std::vector<Term> OfKind(std::vector<Term> terms, TypeKind kind) {
  std::erase_if(terms, [kind](const Term& term) { return term.kind != kind; });
  return terms;
}

}  // namespace

TypeKind QueryWriter::KindIn(const Scope& scope) {
  return scope.local.empty() ? TypeKind::kBigint : entropy_.Pick(scope.local).kind;
}

std::string QueryWriter::Named(const std::vector<Term>& terms, TypeKind kind) {
  const std::vector<Term> fitting = OfKind(terms, kind);
  if (fitting.empty()) return Literal(entropy_, kind, false);
  const Term term = entropy_.Pick(fitting);
  return !term.bare.empty() && entropy_.Percent(30) ? term.bare : term.sql;
}

std::string QueryWriter::Operand(const Scope& scope, TypeKind kind, int depth) {
  if (palette_.computes && depth > 0 && entropy_.Percent(45))
    return Computed(scope, kind, depth - 1);
  if (palette_.subquery_depth > 0 && depth > 0 && entropy_.Percent(6))
    return ScalarSubquery(scope, kind);
  if (!scope.outer.empty() && entropy_.Percent(15)) return Named(scope.outer, kind);
  return entropy_.Percent(15) ? Literal(entropy_, kind, entropy_.Percent(30))
                              : Named(scope.local, kind);
}

std::string QueryWriter::Computed(const Scope& scope, TypeKind kind, int depth) {
  const auto operand = [&] { return Operand(scope, kind, depth); };
  switch (entropy_.Below(10)) {
    case 1: return Cat({"CASE WHEN ", Condition(scope, depth), " THEN ", operand(), " END"});
    case 2:
      return Cat({"CASE WHEN ", Condition(scope, depth), " THEN ", operand(), " ELSE ", operand(),
                  " END"});
    case 3: return Cat({"COALESCE(", operand(), ", ", operand(), ")"});
    case 4: {
      const TypeKind from = KindIn(scope);
      const bool narrows = kind == TypeKind::kBigint && entropy_.Percent(20);
      return Cat({palette_.all_syntax && entropy_.Percent(50) ? "TRY_CAST(" : "CAST(",
                  FindCast(from, kind) != nullptr ? Operand(scope, from, depth) : "NULL", " AS ",
                  narrows ? "TINYINT" : TypeName(kind), ")"});
    }
    case 5:
    case 6:
      if (palette_.all_syntax) return SpecialForm(scope, kind, depth);
      break;
    default: break;
  }
  // The commonest error, and one that depends on a single row.
  if (kind == TypeKind::kBigint && entropy_.Percent(40)) {
    return Cat({"(", Literal(entropy_, kind, false), " / ", Named(scope.local, kind), ")"});
  }
  return Call(scope, kind, depth);
}

std::string QueryWriter::Comparator() {
  return entropy_.OneOf({" = ", " <> ", " < ", " <= ", " > ", " >= ", " <> "});
}

std::string QueryWriter::Comparison(const Scope& scope, int depth) {
  const TypeKind kind = KindIn(scope);
  const std::string left = Cat({Operand(scope, kind, depth), Comparator()});
  if (entropy_.Percent(4)) return left + "NULL";
  if (entropy_.Percent(45)) return left + Literal(entropy_, kind, entropy_.Percent(20));
  // Numbers of different types compare through a cast.
  const bool mixes = palette_.all_types && IsNumeric({kind}) && entropy_.Percent(30);
  constexpr std::array kNumbers = {TypeKind::kBigint, TypeKind::kDecimal, TypeKind::kDouble};
  return left + Operand(scope, mixes ? entropy_.Pick(kNumbers) : kind, depth);
}

std::string QueryWriter::OtherTest(const Scope& scope, int depth) {
  const TypeKind kind = KindIn(scope);
  const auto operand = [&] { return Operand(scope, kind, depth); };
  const auto literal = [&] { return entropy_.Percent(8) ? "NULL" : Literal(entropy_, kind, true); };
  switch (entropy_.Below(6)) {
    case 0: return Cat({"NOT (", Comparison(scope, depth), ")"});
    case 1:
      return Cat(
          {operand(), entropy_.OneOf({"", " NOT"}), " BETWEEN ", operand(), " AND ", operand()});
    case 2:
      return Cat({operand(), entropy_.OneOf({"", " NOT"}), " IN (", Repeat(2, ", ", operand), ")"});
    // Long enough to be hashed.
    case 3:
      return Cat(
          {operand(), entropy_.OneOf({"", " NOT"}), " IN (", Repeat(12, ", ", literal), ")"});
    // Tells -0.0 from 0.0, which are one group, and cannot fail.
    case 4: return Cat({"1e0 / ", Named(scope.local, TypeKind::kDouble), " > 0"});
    default: return Operand(scope, TypeKind::kBoolean, depth);
  }
}

std::string QueryWriter::NullSafeTest(const Scope& scope, int depth) {
  const std::string is = entropy_.OneOf({" IS ", " IS NOT "});
  if (entropy_.Percent(50)) {
    return Cat({"((", Comparison(scope, depth), ")", is,
                entropy_.OneOf({"TRUE", "FALSE", "UNKNOWN"}), ")"});
  }
  const TypeKind kind = KindIn(scope);
  return Cat(
      {"(", Operand(scope, kind, depth), is, "DISTINCT FROM ", Operand(scope, kind, depth), ")"});
}

std::string QueryWriter::Condition(const Scope& scope, int depth) {
  if (depth > 0 && entropy_.Percent(22)) {
    return Cat({"(", Condition(scope, depth - 1), entropy_.OneOf({" OR ", " OR ", " AND "}),
                Condition(scope, depth - 1), ")"});
  }
  if (depth > 0 && palette_.subquery_depth > 0 && entropy_.Percent(35)) return SubqueryTest(scope);
  if (entropy_.Percent(8)) return entropy_.OneOf({"1 = 1", "1 = 0", "2 > 1", "0 <= 1", "NULL = 1"});
  if (entropy_.Percent(14)) {
    return Cat(
        {Operand(scope, KindIn(scope), depth), entropy_.OneOf({" IS NULL", " IS NOT NULL"})});
  }
  if (palette_.all_syntax && entropy_.Percent(15)) return NullSafeTest(scope, depth);
  return palette_.computes && entropy_.Percent(20) ? OtherTest(scope, depth)
                                                   : Comparison(scope, depth);
}

std::string QueryWriter::Conjuncts(const Scope& scope, size_t most) {
  return Repeat(entropy_.Between(1, most), " AND ", [&] { return Condition(scope, 2); });
}

// Prefers keys with NULLs, where the joins differ most.
std::string QueryWriter::Equality(const std::vector<Term>& left, const std::vector<Term>& right) {
  const auto pick = [&](const std::vector<Term>& terms) {
    const Term first = entropy_.Pick(terms);
    return first.has_null ? first : entropy_.Pick(terms);
  };
  const Term key = pick(right);
  const std::vector<Term> fitting = OfKind(left, key.kind);
  const std::string other =
      fitting.empty() ? Literal(entropy_, key.kind, false) : pick(fitting).sql;
  if (palette_.all_syntax && entropy_.Percent(12))
    return Cat({"(", other, " IS NOT DISTINCT FROM ", key.sql, ")"});
  return entropy_.Percent(30) ? Cat({key.sql, " = ", other}) : Cat({other, " = ", key.sql});
}

}  // namespace qe::fuzz
