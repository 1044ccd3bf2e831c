// The part of QueryWriter that writes FROM clauses.
#include <algorithm>

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {
namespace {

// Whether the columns that the two share by name can be compared.
bool AgreeInKinds(const RandomTable& a, const RandomTable& b) {
  const auto [in_a, in_b] =
      std::ranges::mismatch(a.columns, b.columns, {}, &RandomColumn::kind, &RandomColumn::kind);
  return in_a == a.columns.end() || in_b == b.columns.end();
}

}  // namespace

Scope Beside(Scope left, const Scope& right) {
  left.local.insert(left.local.end(), right.local.begin(), right.local.end());
  for (Term& term : left.local) term.bare.clear();
  return left;
}

Source QueryWriter::Table(const RandomTable& table, std::vector<Term> outer) {
  const std::string alias = NewName("x");
  Source source{Cat({table.name, entropy_.OneOf({" ", " AS "}), alias}), {{}, std::move(outer)}};
  for (const RandomColumn& column : table.columns) {
    source.scope.local.push_back(
        {Cat({alias, ".", column.name}), column.kind, column.name, column.HasNull()});
  }
  return source;
}

std::string QueryWriter::JoinCondition(const Scope& left, const Scope& right, const Scope& both) {
  if (entropy_.Percent(12)) return Conjuncts(both, 2);
  std::string key = Equality(left.local, right.local);
  if (palette_.computes && entropy_.Percent(25)) {
    const TypeKind kind = KindIn(right);
    key = Cat({Operand(left, kind, 1), " = ", Operand(right, kind, 1)});
  }
  return entropy_.Percent(30) ? Cat({key, " AND ", Condition(both, 1)}) : key;
}

Source QueryWriter::JoinOn(const Source& left, std::string_view keywords, const Source& right) {
  // In a join, every name is qualified.
  const Scope first = Beside(left.scope, {});
  const Scope second = Beside(right.scope, {});
  Source joined{Cat({left.sql, " ", keywords, " ", right.sql}), Beside(first, second)};
  if (keywords != "CROSS JOIN") joined.sql += " ON " + JoinCondition(first, second, joined.scope);
  if (keywords.ends_with("SEMI JOIN") || keywords.ends_with("ANTI JOIN"))
    joined.scope = keywords.starts_with("LEFT") ? first : second;
  return joined;
}

Source QueryWriter::JoinByName(const std::vector<Term>& outer, bool is_natural) {
  const RandomTable& first = StoredTable();
  const RandomTable& second = StoredTable();
  const Source left = Table(first, outer);
  const Source right = Table(AgreeInKinds(first, second) ? second : first, outer);
  Source joined{Cat({left.sql, is_natural ? " NATURAL" : "",
                     entropy_.OneOf({" JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "}),
                     right.sql, is_natural ? "" : entropy_.OneOf({" USING (a)", " USING (b, a)"})}),
                Beside(left.scope, right.scope)};
  joined.scope.local.push_back({"a", TypeKind::kBigint, "", true, false});
  return joined;
}

// `rows` may read the columns of `left`.
Source QueryWriter::JoinLaterally(const Source& left, const RandomTable& rows) {
  Source right = Table(rows, left.scope.outer);
  right.sql = "LATERAL " + right.sql;
  if (entropy_.Percent(40)) return JoinOn(left, "CROSS JOIN", right);
  if (entropy_.Percent(40)) return JoinOn(left, entropy_.OneOf({"JOIN", "LEFT JOIN"}), right);
  return {Cat({left.sql, " LEFT JOIN ", right.sql, " ON TRUE"}), Beside(left.scope, right.scope)};
}

Source QueryWriter::AnyJoin(const Source& left, const std::vector<Term>& outer) {
  if (palette_.table_depth > 0 && entropy_.Percent(12))
    return JoinLaterally(left, Derived(left.scope.Visible()));
  Source right = Table(AnyTable(outer), outer);
  if (palette_.all_syntax && entropy_.Percent(6)) {
    const Source other = Table(entropy_.Pick(tables_.tiny), outer);
    right = JoinOn(right, entropy_.OneOf({"JOIN", "LEFT JOIN", "FULL JOIN"}), other);
    right.sql = Cat({"(", right.sql, ")"});
  }
  if (palette_.computes && entropy_.Percent(8)) return JoinOn(left, "CROSS JOIN", right);
  const std::string keywords =
      palette_.all_syntax && entropy_.Percent(30)
          ? entropy_.OneOf({"FULL JOIN", "FULL OUTER JOIN", "LEFT SEMI JOIN", "LEFT ANTI JOIN",
                            "FULL JOIN", "RIGHT SEMI JOIN", "RIGHT ANTI JOIN"})
          : entropy_.OneOf({"JOIN", "LEFT JOIN", "INNER JOIN", "RIGHT JOIN", "JOIN"});
  return JoinOn(left, keywords, right);
}

Source QueryWriter::From(size_t tables, const std::vector<Term>& outer) {
  Source from = Table(AnyTable(outer), outer);
  for (size_t i = 1; i < tables; ++i) from = AnyJoin(from, outer);
  return from;
}

}  // namespace qe::fuzz
