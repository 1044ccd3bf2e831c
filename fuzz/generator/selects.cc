// The part of QueryWriter that writes a SELECT's clauses.
#include "engine/base/text.h"
#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

std::vector<Term> Scope::Visible() const {
  std::vector<Term> visible = outer;
  for (const Term& term : local) {
    // Inside, a bare name could mean another table's column.
    if (term.is_column) visible.push_back({term.sql, term.kind, "", term.has_null});
  }
  return visible;
}

Source QueryWriter::Table(const RandomTable& table, std::vector<Term> outer) {
  const std::string alias = "x" + std::to_string(aliases_++);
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

Source QueryWriter::From(size_t tables, const std::vector<Term>& outer) {
  const auto next = [&] {
    const bool typed = palette_.all_types && entropy_.Percent(80);
    Source table = Table(entropy_.Pick(typed ? tables_.typed : tables_.plain), outer);
    if (tables > 1) {
      for (Term& term : table.scope.local) term.bare.clear();
    }
    return table;
  };
  Source from = next();
  for (size_t i = 1; i < tables; ++i) {
    const Source right = next();
    Scope both = from.scope;
    both.local.insert(both.local.end(), right.scope.local.begin(), right.scope.local.end());
    const bool crosses = palette_.computes && entropy_.Percent(8);
    from.sql += crosses ? " CROSS JOIN " + right.sql
                        : Cat({entropy_.OneOf({" JOIN ", " LEFT JOIN ", " INNER JOIN ",
                                               " RIGHT JOIN ", " JOIN "}),
                               right.sql, " ON ", JoinCondition(from.scope, right.scope, both)});
    from.scope = std::move(both);
  }
  return from;
}

Source QueryWriter::Where(Source from, size_t chance, size_t most_conjuncts) {
  if (entropy_.Percent(chance)) from.sql += " WHERE " + Conjuncts(from.scope, most_conjuncts);
  return from;
}

Source QueryWriter::Grouped(const Source& input) {
  Source grouped{input.sql, {{}, input.scope.outer}};
  std::vector<Term>& terms = grouped.scope.local;
  for (size_t keys = entropy_.Percent(25) ? 0 : entropy_.Between(1, 2); keys > 0; --keys) {
    terms.push_back(entropy_.Pick(input.scope.local));
  }
  const Scope keys = grouped.scope;
  if (!terms.empty()) grouped.sql += " GROUP BY " + Joined(terms, ", ", &Term::sql);
  for (size_t count = entropy_.Between(1, 2); count > 0; --count)
    terms.push_back(Aggregate(input.scope));
  if (entropy_.Percent(60)) {
    grouped.sql += " HAVING " + Repeat(entropy_.Between(1, 2), " AND ", [&] {
                     return Condition(entropy_.Percent(50) ? keys : grouped.scope, 2);
                   });
  }
  return grouped;
}

std::string QueryWriter::OrderKey(const std::string& key) {
  const bool places_nulls = palette_.computes && entropy_.Percent(25);
  return Cat({key, entropy_.OneOf({"", " DESC", " ASC"}),
              places_nulls ? entropy_.OneOf({" NULLS FIRST", " NULLS LAST"}) : ""});
}

std::string QueryWriter::Select(const Source& source, std::vector<std::string> items) {
  const Scope& scope = source.scope;
  for (size_t count = entropy_.Between(1, 3); count > 0; --count) {
    items.push_back(entropy_.Percent(3) ? "NULL" : Operand(scope, KindIn(scope), 2));
  }
  const auto output = [](size_t index) { return "o" + std::to_string(index); };
  for (size_t i = 0; i < items.size(); ++i) items[i] += " AS " + output(i);
  const bool distinct = entropy_.Percent(20);
  std::string sql =
      Cat({"SELECT ", distinct ? "DISTINCT " : "", Joined(items, ", "), " FROM ", source.sql});
  if (entropy_.Percent(45)) {
    sql += " ORDER BY " + Repeat(entropy_.Between(1, 2), ", ", [&] {
             const bool hidden = !distinct && entropy_.Percent(30);
             return OrderKey(hidden ? entropy_.Pick(scope.local).sql
                                    : output(entropy_.Below(items.size())));
           });
  }
  if (entropy_.Percent(25)) sql += " LIMIT " + std::to_string(entropy_.Below(6));
  if (palette_.computes && entropy_.Percent(6))
    sql += " OFFSET " + std::to_string(entropy_.Below(4));
  return sql;
}

}  // namespace qe::fuzz
