// A query in which an inner name hides an outer one, beside the same query with names of its own.
#include "engine/base/text.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/lanes.h"
#include "fuzz/generator/relations.h"
#include "fuzz/generator/selects.h"
#include "fuzz/generator/subqueries.h"

namespace qe::fuzz {
namespace {

std::string AliasOf(const RowSource& table) { return table.sql.substr(table.sql.rfind(' ') + 1); }

// `sql` reads `hidden` nowhere inside the scope of `inner`.
Statements Hiding(const std::string& sql, const std::string& inner, const std::string& hidden) {
  std::string renamed = sql;
  for (size_t at = 0; (at = renamed.find(inner, at)) != std::string::npos; ++at) {
    if (!IsDigit(renamed[at + inner.size()])) renamed.replace(at, inner.size(), hidden);
  }
  return {.text = renamed, .parts = {sql}};
}

std::string Test(QueryWriter& writer, const Scope& owner, const RowSource& rows) {
  const std::string item = WriteName(writer, rows.scope.local, kInteger);
  const std::string operand = WriteName(writer, owner.local, kInteger);
  switch (writer.entropy().Below(3)) {
    case 0:
      return Cat({writer.entropy().OneOf({"", "NOT "}), "EXISTS (SELECT 1 FROM ", rows.sql, ")"});
    case 1:
      return Cat({operand, WriteQuantifier(writer), "(SELECT ", item, " FROM ", rows.sql, ")"});
    default:
      return Cat(
          {operand, WriteComparator(writer), "(SELECT MAX(", item, ") FROM ", rows.sql, ")"});
  }
}

Statements Shadowed(QueryWriter& writer, std::string_view mode) {
  Entropy& entropy = writer.entropy();
  const auto table = [&] { return WriteTable(writer, entropy.Pick(writer.tables().plain)); };
  const RowSource hidden = table();
  const RowSource seen = table();
  RowSource owner = WriteJoinOn(writer, hidden, entropy.OneOf({"JOIN", "LEFT JOIN"}), seen);
  RowSource inner = table();
  const std::string alias = AliasOf(inner);
  const std::vector<Term> outer = mode == "uncorrelated" ? inner.scope.local : seen.scope.Visible();
  inner.sql += " WHERE " + WriteEquality(writer, outer, inner.scope.local);
  if (mode == "nested") {
    // The innermost query must find the nearer of the two.
    RowSource innermost = table();
    innermost.sql +=
        " WHERE " + WriteEquality(writer, inner.scope.Visible(), innermost.scope.local);
    inner.sql += " AND " + Test(writer, inner.scope, innermost);
  }
  if (mode == "lateral") {
    owner = WriteJoinLaterally(
        writer, owner,
        TableOf(Cat({"(", WritePlainSelect(writer, inner, {kInteger}), ")"}), {kInteger}));
  } else {
    owner.sql += " WHERE " + Test(writer, owner.scope, inner);
  }
  return Hiding(Cat({"SELECT ", hidden.scope.local[0].sql, " AS o0, ", owner.scope.local.back().sql,
                     " AS o1 FROM ", owner.sql}),
                alias, AliasOf(hidden));
}

// A WITH hides the table that its own definition reads, and another WITH hides that one.
Statements ShadowedTable(QueryWriter& writer) {
  const auto rows_of = [&](const std::string& name) {
    return WritePlainSelect(
        writer, WriteWhere(writer, WriteTable(writer, TableOf(name, {kInteger, kInteger})), 50, 1),
        {kInteger, kInteger});
  };
  const std::string sql = Cat({"WITH outside AS (", rows_of("t0"),
                               ") SELECT l.a, r.b FROM outside l, (WITH inside AS (",
                               rows_of("outside"), ") ", rows_of("inside"), ") r"});
  return {.text = Hiding(Hiding(sql, "inside", "t0").text, "outside", "t0").text, .parts = {sql}};
}

}  // namespace

Lane ShadowLane() {
  Lane lane{"shadow",
            {.all_syntax = true},
            Breadth::kWide,
            ModesOf(Shadowed, {"uncorrelated", "correlated", "nested", "lateral"})};
  lane.modes.emplace_back("with", ShadowedTable);
  return lane;
}

}  // namespace qe::fuzz
