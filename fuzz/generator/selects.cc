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

Source QueryWriter::Where(Source from, size_t chance, size_t most_conjuncts) {
  if (entropy_.Percent(chance)) from.sql += " WHERE " + Conjuncts(from.scope, most_conjuncts);
  return from;
}

std::string QueryWriter::OrderKey(const std::string& key) {
  const bool places_nulls = (palette_.computes || palette_.all_syntax) && entropy_.Percent(25);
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
             if (palette_.all_syntax && entropy_.Percent(15))
               return OrderKey(std::to_string(entropy_.Between(1, items.size())));
             const bool hidden = !distinct && entropy_.Percent(30);
             return OrderKey(hidden ? entropy_.Pick(scope.local).sql
                                    : output(entropy_.Below(items.size())));
           });
  }
  if (entropy_.Percent(25)) sql += " LIMIT " + std::to_string(entropy_.Below(6));
  if ((palette_.computes || palette_.all_syntax) && entropy_.Percent(6))
    sql += " OFFSET " + std::to_string(entropy_.Below(4));
  return sql;
}

}  // namespace qe::fuzz
