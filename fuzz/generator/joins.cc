#include "fuzz/generator/joins.h"

#include <algorithm>

#include "fuzz/generator/expressions.h"
#include "fuzz/generator/relations.h"

namespace qe::fuzz {
namespace {

// Whether the columns that the two share by name can be compared.
bool AgreeInKinds(const RandomTable& a, const RandomTable& b) {
  const auto [in_a, in_b] =
      std::ranges::mismatch(a.columns, b.columns, {}, &RandomColumn::kind, &RandomColumn::kind);
  return in_a == a.columns.end() || in_b == b.columns.end();
}

std::string WriteJoinCondition(QueryWriter& writer, const Scope& left, const Scope& right,
                               const Scope& both) {
  Entropy& entropy = writer.entropy();
  if (entropy.Percent(12)) return WriteConjuncts(writer, both, 2);
  std::string key = WriteEquality(writer, left.local, right.local);
  if (writer.palette().computes && entropy.Percent(25)) {
    const TypeKind kind = PickKind(writer, right);
    key = Cat({WriteOperand(writer, left, kind, 1), " = ", WriteOperand(writer, right, kind, 1)});
  }
  return entropy.Percent(30) ? Cat({key, " AND ", WriteCondition(writer, both, 1)}) : key;
}

RowSource WriteAnyJoin(QueryWriter& writer, const RowSource& left, const std::vector<Term>& outer) {
  Entropy& entropy = writer.entropy();
  if (writer.palette().table_depth > 0 && entropy.Percent(12))
    return WriteJoinLaterally(writer, left, WriteDerived(writer, left.scope.Visible()));
  RowSource right = WriteTable(writer, WriteAnyTable(writer, outer), outer);
  if (writer.palette().all_syntax && entropy.Percent(6)) {
    const RowSource other = WriteTable(writer, entropy.Pick(writer.tables().tiny), outer);
    right = WriteJoinOn(writer, right, entropy.OneOf({"JOIN", "LEFT JOIN", "FULL JOIN"}), other);
    right.sql = Cat({"(", right.sql, ")"});
  }
  if (writer.palette().computes && entropy.Percent(8))
    return WriteJoinOn(writer, left, "CROSS JOIN", right);
  const std::string keywords =
      writer.palette().all_syntax && entropy.Percent(30)
          ? entropy.OneOf({"FULL JOIN", "FULL OUTER JOIN", "LEFT SEMI JOIN", "LEFT ANTI JOIN",
                           "FULL JOIN", "RIGHT SEMI JOIN", "RIGHT ANTI JOIN"})
          : entropy.OneOf({"JOIN", "LEFT JOIN", "INNER JOIN", "RIGHT JOIN", "JOIN"});
  return WriteJoinOn(writer, left, keywords, right);
}

}  // namespace

Scope Beside(Scope left, const Scope& right) {
  left.local.insert(left.local.end(), right.local.begin(), right.local.end());
  for (Term& term : left.local) term.bare.clear();
  return left;
}

RowSource WriteTable(QueryWriter& writer, const RandomTable& table, std::vector<Term> outer) {
  const std::string alias = writer.NewName("x");
  RowSource source{Cat({table.name, writer.entropy().OneOf({" ", " AS "}), alias}),
                   {{}, std::move(outer)}};
  for (const RandomColumn& column : table.columns) {
    source.scope.local.push_back(
        {Cat({alias, ".", column.name}), column.kind, column.name, column.HasNull()});
  }
  return source;
}

RowSource WriteJoinOn(QueryWriter& writer, const RowSource& left, std::string_view keywords,
                      const RowSource& right) {
  // In a join, every name is qualified.
  const Scope first = Beside(left.scope, {});
  const Scope second = Beside(right.scope, {});
  RowSource joined{Cat({left.sql, " ", keywords, " ", right.sql}), Beside(first, second)};
  if (keywords != "CROSS JOIN")
    joined.sql += " ON " + WriteJoinCondition(writer, first, second, joined.scope);
  if (keywords.ends_with("SEMI JOIN") || keywords.ends_with("ANTI JOIN"))
    joined.scope = keywords.starts_with("LEFT") ? first : second;
  return joined;
}

RowSource WriteJoinByName(QueryWriter& writer, const std::vector<Term>& outer, bool is_natural) {
  Entropy& entropy = writer.entropy();
  const RandomTable& first = PickStoredTable(writer);
  const RandomTable& second = PickStoredTable(writer);
  const RowSource left = WriteTable(writer, first, outer);
  const RowSource right = WriteTable(writer, AgreeInKinds(first, second) ? second : first, outer);
  RowSource joined{
      Cat({left.sql, is_natural ? " NATURAL" : "",
           entropy.OneOf({" JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "}), right.sql,
           is_natural ? "" : entropy.OneOf({" USING (a)", " USING (b, a)"})}),
      Beside(left.scope, right.scope)};
  joined.scope.local.push_back({"a", TypeKind::kBigint, "", true, false});
  return joined;
}

// `rows` may read the columns of `left`.
RowSource WriteJoinLaterally(QueryWriter& writer, const RowSource& left, const RandomTable& rows) {
  Entropy& entropy = writer.entropy();
  RowSource right = WriteTable(writer, rows, left.scope.outer);
  right.sql = "LATERAL " + right.sql;
  if (entropy.Percent(40)) return WriteJoinOn(writer, left, "CROSS JOIN", right);
  if (entropy.Percent(40))
    return WriteJoinOn(writer, left, entropy.OneOf({"JOIN", "LEFT JOIN"}), right);
  return {Cat({left.sql, " LEFT JOIN ", right.sql, " ON TRUE"}), Beside(left.scope, right.scope)};
}

RowSource WriteFrom(QueryWriter& writer, size_t tables, const std::vector<Term>& outer) {
  RowSource from = WriteTable(writer, WriteAnyTable(writer, outer), outer);
  for (size_t i = 1; i < tables; ++i) from = WriteAnyJoin(writer, from, outer);
  return from;
}

}  // namespace qe::fuzz
