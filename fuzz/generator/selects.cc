#include "fuzz/generator/selects.h"

#include "engine/base/text.h"
#include "fuzz/generator/expressions.h"

namespace qe::fuzz {

std::vector<Term> Scope::Visible() const {
  std::vector<Term> visible = outer;
  for (const Term& term : local) {
    // Inside, a bare name could mean another table's column.
    if (term.is_column) visible.push_back({term.sql, term.kind, "", term.has_null});
  }
  return visible;
}

RowSource WriteWhere(QueryWriter& writer, RowSource from, size_t chance, size_t most_conjuncts) {
  if (writer.entropy().Percent(chance))
    from.sql += " WHERE " + WriteConjuncts(writer, from.scope, most_conjuncts);
  return from;
}

std::string WriteOrderKey(QueryWriter& writer, const std::string& key) {
  Entropy& entropy = writer.entropy();
  const bool places_nulls =
      (writer.palette().computes || writer.palette().all_syntax) && entropy.Percent(25);
  return Cat({key, entropy.OneOf({"", " DESC", " ASC"}),
              places_nulls ? entropy.OneOf({" NULLS FIRST", " NULLS LAST"}) : ""});
}

std::string WriteSelect(QueryWriter& writer, const RowSource& source,
                        std::vector<std::string> items) {
  Entropy& entropy = writer.entropy();
  const Scope& scope = source.scope;
  for (size_t count = entropy.Between(1, 3); count > 0; --count) {
    items.push_back(entropy.Percent(3) ? "NULL"
                                       : WriteOperand(writer, scope, PickKind(writer, scope), 2));
  }
  const auto output = [](size_t index) { return "o" + std::to_string(index); };
  for (size_t i = 0; i < items.size(); ++i) items[i] += " AS " + output(i);
  const bool distinct = entropy.Percent(20);
  std::string sql =
      Cat({"SELECT ", distinct ? "DISTINCT " : "", Joined(items, ", "), " FROM ", source.sql});
  if (entropy.Percent(45)) {
    sql += " ORDER BY " + Repeat(entropy.Between(1, 2), ", ", [&] {
             if (writer.palette().all_syntax && entropy.Percent(15))
               return WriteOrderKey(writer, std::to_string(entropy.Between(1, items.size())));
             const bool hidden = !distinct && entropy.Percent(30);
             return WriteOrderKey(writer, hidden ? entropy.Pick(scope.local).sql
                                                 : output(entropy.Below(items.size())));
           });
  }
  if (entropy.Percent(25)) sql += " LIMIT " + std::to_string(entropy.Below(6));
  if ((writer.palette().computes || writer.palette().all_syntax) && entropy.Percent(6))
    sql += " OFFSET " + std::to_string(entropy.Below(4));
  return sql;
}

}  // namespace qe::fuzz
