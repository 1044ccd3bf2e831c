#include "fuzz/generator/subqueries.h"

#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/relations.h"
#include "fuzz/generator/selects.h"

namespace qe::fuzz {
namespace {

// Uncorrelated, correlated by a key alone, which rules can undo, or correlated in any way.
RowSource WriteSubquerySource(QueryWriter& writer, const Scope& scope) {
  Entropy& entropy = writer.entropy();
  const std::vector<Term> outer = scope.Visible();
  const size_t correlation = outer.empty() ? 0 : entropy.Below(3);
  RowSource from = WriteFrom(writer, entropy.Percent(20) ? 2 : 1,
                             correlation == 2 ? outer : std::vector<Term>{});
  if (correlation == 0) return WriteWhere(writer, std::move(from), 50, 2);
  from.sql += " WHERE " + WriteEquality(writer, outer, from.scope.local);
  if (entropy.Percent(60)) from.sql += " AND " + WriteConjuncts(writer, from.scope, 2);
  return from;
}

std::string WriteSubqueryBody(QueryWriter& writer, const Scope& scope, TypeKind kind,
                              bool one_row) {
  Entropy& entropy = writer.entropy();
  --writer.palette().subquery_depth;
  if (writer.palette().table_depth > 0 && entropy.Percent(25)) {
    const RowSource rows = WriteTable(
        writer, TableOf(Cat({"(", WriteQuery(writer, {kind}, scope.Visible()), ")"}), {kind}));
    ++writer.palette().subquery_depth;
    return Cat({"(SELECT ", one_row ? "MIN(a)" : "a", " FROM ", rows.sql, ")"});
  }
  RowSource source = WriteSubquerySource(writer, scope);
  // A product of products of subqueries would have too many decimal places.
  std::string item =
      WriteOperand(writer, {source.scope.local}, kind, kind == TypeKind::kDecimal ? 0 : 1);
  std::string tail;
  if (entropy.Percent(one_row ? 65 : 10)) {
    item = Cat({entropy.OneOf({"MAX(", "MIN("}), item, ")"});
    if (kind == TypeKind::kBigint && entropy.Percent(40)) {
      item = Cat(
          {entropy.OneOf({"SUM(", "COUNT("}), WriteName(writer, source.scope.local, kind), ")"});
    }
    if (!one_row) tail = " GROUP BY " + entropy.Pick(source.scope.local).sql;
  } else if (entropy.Percent(one_row ? 70 : 12)) {
    if (entropy.Percent(70))
      tail = " ORDER BY " + WriteOrderKey(writer, entropy.Pick(source.scope.local).sql);
    tail += " LIMIT " + std::to_string(one_row ? 1 : entropy.Below(4));
  } else if (entropy.Percent(6)) {
    item = "DISTINCT " + item;
  }
  ++writer.palette().subquery_depth;
  return Cat({"(SELECT ", item, " FROM ", source.sql, tail, ")"});
}

}  // namespace

std::string WriteScalarSubquery(QueryWriter& writer, const Scope& scope, TypeKind kind) {
  return WriteSubqueryBody(writer, scope, kind, /*one_row=*/true);
}

std::string WriteQuantifier(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  if (entropy.Percent(50)) return entropy.OneOf({" IN ", " NOT IN "});
  return Cat({WriteComparator(writer), entropy.OneOf({"ANY ", "ALL "})});
}

std::string WriteSubqueryTest(QueryWriter& writer, const Scope& scope) {
  Entropy& entropy = writer.entropy();
  const TypeKind kind = PickKind(writer, scope);
  const std::string negation = entropy.OneOf({"", "NOT "});
  if (entropy.Percent(40))
    return Cat({negation, "EXISTS ", WriteSubqueryBody(writer, scope, kind, false)});
  const bool mixes =
      writer.palette().all_types && kind == TypeKind::kDecimal && entropy.Percent(30);
  return Cat({WriteOperand(writer, scope, kind, 1),
              writer.palette().all_syntax ? WriteQuantifier(writer) : Cat({" ", negation, "IN "}),
              WriteSubqueryBody(writer, scope, mixes ? TypeKind::kBigint : kind, false)});
}

}  // namespace qe::fuzz
