#include "fuzz/generator/expressions.h"

#include <algorithm>

#include "engine/functions/registry.h"
#include "fuzz/generator/calls.h"
#include "fuzz/generator/literals.h"
#include "fuzz/generator/subqueries.h"

namespace qe::fuzz {
namespace {

std::vector<Term> OfKind(std::vector<Term> terms, TypeKind kind) {
  std::erase_if(terms, [kind](const Term& term) { return term.kind != kind; });
  return terms;
}

std::string WriteComputed(QueryWriter& writer, const Scope& scope, TypeKind kind, int depth) {
  Entropy& entropy = writer.entropy();
  const auto operand = [&] { return WriteOperand(writer, scope, kind, depth); };
  switch (entropy.Below(10)) {
    case 1:
      return Cat({"CASE WHEN ", WriteCondition(writer, scope, depth), " THEN ", operand(), " END"});
    case 2:
      return Cat({"CASE WHEN ", WriteCondition(writer, scope, depth), " THEN ", operand(), " ELSE ",
                  operand(), " END"});
    case 3: return Cat({"COALESCE(", operand(), ", ", operand(), ")"});
    case 4: {
      const TypeKind from = PickKind(writer, scope);
      const bool narrows = kind == TypeKind::kBigint && entropy.Percent(20);
      return Cat(
          {writer.palette().all_syntax && entropy.Percent(50) ? "TRY_CAST(" : "CAST(",
           FindCast(from, kind) != nullptr ? WriteOperand(writer, scope, from, depth) : "NULL",
           " AS ", narrows ? "TINYINT" : TypeName(kind), ")"});
    }
    case 5:
    case 6:
      if (writer.palette().all_syntax) return WriteSpecialForm(writer, scope, kind, depth);
      break;
    default: break;
  }
  // The commonest error, and one that depends on a single row.
  if (kind == TypeKind::kBigint && entropy.Percent(40)) {
    return Cat(
        {"(", Literal(entropy, kind, false), " / ", WriteName(writer, scope.local, kind), ")"});
  }
  return WriteCall(writer, scope, kind, depth);
}

std::string WriteComparison(QueryWriter& writer, const Scope& scope, int depth) {
  Entropy& entropy = writer.entropy();
  const TypeKind kind = PickKind(writer, scope);
  const std::string left = Cat({WriteOperand(writer, scope, kind, depth), WriteComparator(writer)});
  if (entropy.Percent(4)) return left + "NULL";
  if (entropy.Percent(45)) return left + Literal(entropy, kind, entropy.Percent(20));
  // Numbers of different types compare through a cast.
  const bool mixes = writer.palette().all_types && IsNumeric({kind}) && entropy.Percent(30);
  constexpr std::array kNumbers = {TypeKind::kBigint, TypeKind::kDecimal, TypeKind::kDouble};
  return left + WriteOperand(writer, scope, mixes ? entropy.Pick(kNumbers) : kind, depth);
}

std::string WriteOtherTest(QueryWriter& writer, const Scope& scope, int depth) {
  Entropy& entropy = writer.entropy();
  const TypeKind kind = PickKind(writer, scope);
  const auto operand = [&] { return WriteOperand(writer, scope, kind, depth); };
  const auto literal = [&] { return entropy.Percent(8) ? "NULL" : Literal(entropy, kind, true); };
  switch (entropy.Below(6)) {
    case 0: return Cat({"NOT (", WriteComparison(writer, scope, depth), ")"});
    case 1:
      return Cat(
          {operand(), entropy.OneOf({"", " NOT"}), " BETWEEN ", operand(), " AND ", operand()});
    case 2:
      return Cat({operand(), entropy.OneOf({"", " NOT"}), " IN (", Repeat(2, ", ", operand), ")"});
    // This list is long enough for the vectorized engine to hash it.
    case 3:
      return Cat({operand(), entropy.OneOf({"", " NOT"}), " IN (", Repeat(12, ", ", literal), ")"});
    // Tells -0.0 from 0.0, which are one group, and cannot fail.
    case 4: return Cat({"1e0 / ", WriteName(writer, scope.local, TypeKind::kDouble), " > 0"});
    default: return WriteOperand(writer, scope, TypeKind::kBoolean, depth);
  }
}

std::string WriteNullSafeTest(QueryWriter& writer, const Scope& scope, int depth) {
  Entropy& entropy = writer.entropy();
  const std::string is = entropy.OneOf({" IS ", " IS NOT "});
  if (entropy.Percent(50)) {
    return Cat({"((", WriteComparison(writer, scope, depth), ")", is,
                entropy.OneOf({"TRUE", "FALSE", "UNKNOWN"}), ")"});
  }
  const TypeKind kind = PickKind(writer, scope);
  return Cat({"(", WriteOperand(writer, scope, kind, depth), is, "DISTINCT FROM ",
              WriteOperand(writer, scope, kind, depth), ")"});
}

}  // namespace

TypeKind PickKind(QueryWriter& writer, const Scope& scope) {
  return scope.local.empty() ? TypeKind::kBigint : writer.entropy().Pick(scope.local).kind;
}

std::string WriteName(QueryWriter& writer, const std::vector<Term>& terms, TypeKind kind) {
  Entropy& entropy = writer.entropy();
  const std::vector<Term> fitting = OfKind(terms, kind);
  if (fitting.empty()) return Literal(entropy, kind, false);
  const Term term = entropy.Pick(fitting);
  return !term.bare.empty() && entropy.Percent(30) ? term.bare : term.sql;
}

std::string WriteOperand(QueryWriter& writer, const Scope& scope, TypeKind kind, int depth) {
  Entropy& entropy = writer.entropy();
  if (writer.palette().computes && depth > 0 && entropy.Percent(45))
    return WriteComputed(writer, scope, kind, depth - 1);
  if (writer.palette().subquery_depth > 0 && depth > 0 && entropy.Percent(6))
    return WriteScalarSubquery(writer, scope, kind);
  if (!scope.outer.empty() && entropy.Percent(15)) return WriteName(writer, scope.outer, kind);
  return entropy.Percent(15) ? Literal(entropy, kind, entropy.Percent(30))
                             : WriteName(writer, scope.local, kind);
}

std::string WriteComparator(QueryWriter& writer) {
  return writer.entropy().OneOf({" = ", " <> ", " < ", " <= ", " > ", " >= ", " <> "});
}

std::string WriteCondition(QueryWriter& writer, const Scope& scope, int depth) {
  Entropy& entropy = writer.entropy();
  if (depth > 0 && entropy.Percent(22)) {
    return Cat({"(", WriteCondition(writer, scope, depth - 1),
                entropy.OneOf({" OR ", " OR ", " AND "}), WriteCondition(writer, scope, depth - 1),
                ")"});
  }
  if (depth > 0 && writer.palette().subquery_depth > 0 && entropy.Percent(35))
    return WriteSubqueryTest(writer, scope);
  if (entropy.Percent(8)) return entropy.OneOf({"1 = 1", "1 = 0", "2 > 1", "0 <= 1", "NULL = 1"});
  if (entropy.Percent(14)) {
    return Cat({WriteOperand(writer, scope, PickKind(writer, scope), depth),
                entropy.OneOf({" IS NULL", " IS NOT NULL"})});
  }
  if (writer.palette().all_syntax && entropy.Percent(15))
    return WriteNullSafeTest(writer, scope, depth);
  return writer.palette().computes && entropy.Percent(20) ? WriteOtherTest(writer, scope, depth)
                                                          : WriteComparison(writer, scope, depth);
}

std::string WriteConjuncts(QueryWriter& writer, const Scope& scope, size_t most) {
  return Repeat(writer.entropy().Between(1, most), " AND ",
                [&] { return WriteCondition(writer, scope, 2); });
}

// Prefers keys with NULLs, where the joins differ most.
std::string WriteEquality(QueryWriter& writer, const std::vector<Term>& left,
                          const std::vector<Term>& right) {
  Entropy& entropy = writer.entropy();
  const auto pick = [&](const std::vector<Term>& terms) {
    const Term first = entropy.Pick(terms);
    return first.has_null ? first : entropy.Pick(terms);
  };
  const Term key = pick(right);
  const std::vector<Term> fitting = OfKind(left, key.kind);
  const std::string other = fitting.empty() ? Literal(entropy, key.kind, false) : pick(fitting).sql;
  if (writer.palette().all_syntax && entropy.Percent(12))
    return Cat({"(", other, " IS NOT DISTINCT FROM ", key.sql, ")"});
  return entropy.Percent(30) ? Cat({key.sql, " = ", other}) : Cat({other, " = ", key.sql});
}

}  // namespace qe::fuzz
