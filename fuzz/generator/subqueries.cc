// The part of QueryWriter that writes subqueries of any shape.
#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

// Uncorrelated, correlated by a key alone, which rules can undo, or correlated in any way.
Source QueryWriter::SubquerySource(const Scope& scope) {
  const std::vector<Term> outer = scope.Visible();
  const size_t correlation = outer.empty() ? 0 : entropy_.Below(3);
  Source from = From(entropy_.Percent(20) ? 2 : 1, correlation == 2 ? outer : std::vector<Term>{});
  if (correlation == 0) return Where(std::move(from), 50, 2);
  from.sql += " WHERE " + Equality(outer, from.scope.local);
  if (entropy_.Percent(60)) from.sql += " AND " + Conjuncts(from.scope, 2);
  return from;
}

std::string QueryWriter::SubqueryBody(const Scope& scope, TypeKind kind, bool one_row) {
  --palette_.subquery_depth;
  if (palette_.table_depth > 0 && entropy_.Percent(25)) {
    const Source rows = Table(TableOf(Cat({"(", Query({kind}, scope.Visible()), ")"}), {kind}));
    ++palette_.subquery_depth;
    return Cat({"(SELECT ", one_row ? "MIN(a)" : "a", " FROM ", rows.sql, ")"});
  }
  Source source = SubquerySource(scope);
  // A product of products of subqueries would have too many decimal places.
  std::string item = Operand({source.scope.local}, kind, kind == TypeKind::kDecimal ? 0 : 1);
  std::string tail;
  if (entropy_.Percent(one_row ? 65 : 10)) {
    item = Cat({entropy_.OneOf({"MAX(", "MIN("}), item, ")"});
    if (kind == TypeKind::kBigint && entropy_.Percent(40)) {
      item = Cat({entropy_.OneOf({"SUM(", "COUNT("}), Named(source.scope.local, kind), ")"});
    }
    if (!one_row) tail = " GROUP BY " + entropy_.Pick(source.scope.local).sql;
  } else if (entropy_.Percent(one_row ? 70 : 12)) {
    if (entropy_.Percent(70)) tail = " ORDER BY " + OrderKey(entropy_.Pick(source.scope.local).sql);
    tail += " LIMIT " + std::to_string(one_row ? 1 : entropy_.Below(4));
  } else if (entropy_.Percent(6)) {
    item = "DISTINCT " + item;
  }
  ++palette_.subquery_depth;
  return Cat({"(SELECT ", item, " FROM ", source.sql, tail, ")"});
}

std::string QueryWriter::ScalarSubquery(const Scope& scope, TypeKind kind) {
  return SubqueryBody(scope, kind, /*one_row=*/true);
}

std::string QueryWriter::Quantifier() {
  if (entropy_.Percent(50)) return entropy_.OneOf({" IN ", " NOT IN "});
  return Cat({Comparator(), entropy_.OneOf({"ANY ", "ALL "})});
}

std::string QueryWriter::SubqueryTest(const Scope& scope) {
  const TypeKind kind = KindIn(scope);
  const std::string negation = entropy_.OneOf({"", "NOT "});
  if (entropy_.Percent(40)) return Cat({negation, "EXISTS ", SubqueryBody(scope, kind, false)});
  const bool mixes = palette_.all_types && kind == TypeKind::kDecimal && entropy_.Percent(30);
  return Cat({Operand(scope, kind, 1),
              palette_.all_syntax ? Quantifier() : Cat({" ", negation, "IN "}),
              SubqueryBody(scope, mixes ? TypeKind::kBigint : kind, false)});
}

}  // namespace qe::fuzz
