#include "fuzz/generator/relations.h"

#include "engine/base/text.h"
#include "fuzz/generator/aggregates.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/literals.h"
#include "fuzz/generator/selects.h"
#include "fuzz/generator/windows.h"

namespace qe::fuzz {
namespace {

std::string Parenthesized(std::string_view sql) { return Cat({"(", sql, ")"}); }

std::string WriteSingleQuery(QueryWriter& writer, const Kinds& kinds,
                             const std::vector<Term>& outer) {
  Entropy& entropy = writer.entropy();
  RowSource source = WriteFrom(writer, entropy.Percent(20) ? 2 : 1, outer);
  if (!outer.empty() && entropy.Percent(50)) {
    source.sql += " WHERE " + WriteEquality(writer, outer, source.scope.local);
  } else {
    source = WriteWhere(writer, std::move(source), 35, 1);
  }
  if (entropy.Percent(25)) {
    source = entropy.Percent(12) ? WriteGroupedInSets(writer, source, "ROLLUP")
                                 : WriteGrouped(writer, source);
  } else if (entropy.Percent(20)) {
    // Twice, so that it is likely to be selected. No subquery sees it.
    const Term call = WriteWindowCall(writer, source.scope);
    source.scope.local.insert(source.scope.local.end(), 2, call);
  }
  return WritePlainSelect(writer, source, kinds);
}

}  // namespace

RandomTable TableOf(std::string sql, const Kinds& kinds) {
  RandomTable table{std::move(sql)};
  for (const TypeKind kind : kinds)
    table.columns.push_back({ColumnName(table.columns.size()), kind});
  return table;
}

const RandomTable& PickStoredTable(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  const bool typed = writer.palette().all_types && entropy.Percent(80);
  const std::vector<RandomTable>& tables = typed ? writer.tables().typed : writer.tables().plain;
  return tables[entropy.Below(tables.size())];
}

Kinds PickKinds(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  const RandomTable& like = PickStoredTable(writer);
  Kinds kinds = {TypeKind::kBigint};
  for (size_t count = entropy.Between(1, 2); count > 0; --count)
    kinds.push_back(entropy.Pick(like.columns).kind);
  return kinds;
}

RandomTable WriteAnyTable(QueryWriter& writer, const std::vector<Term>& outer) {
  Entropy& entropy = writer.entropy();
  if (!writer.shared().empty() && entropy.Percent(70)) return entropy.Pick(writer.shared());
  if (writer.palette().table_depth > 0 && entropy.Percent(30)) {
    if (entropy.Percent(75)) return WriteDerived(writer, outer);
    return entropy.Percent(50) ? WriteValues(writer, outer) : WriteGenerateSeries(writer, outer);
  }
  return PickStoredTable(writer);
}

RandomTable WriteDerived(QueryWriter& writer, const std::vector<Term>& outer) {
  const Kinds kinds = PickKinds(writer);
  return TableOf(Parenthesized(WriteQuery(writer, kinds, outer)), kinds);
}

RandomTable WriteValues(QueryWriter& writer, const std::vector<Term>& outer) {
  Entropy& entropy = writer.entropy();
  const Kinds kinds = PickKinds(writer);
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (size_t i = 0; i < kinds.size(); ++i)
    names.push_back(Cat({"column", std::to_string(i + 1), " AS ", ColumnName(i)}));
  size_t cells = 0;
  const auto cell = [&] {
    const TypeKind kind = kinds[cells++ % kinds.size()];
    // The first row gives each column its type.
    if (cells > kinds.size() && entropy.Percent(15)) return std::string("NULL");
    return entropy.Percent(25) ? WriteOperand(writer, {{}, outer}, kind, 1)
                               : Literal(entropy, kind, false);
  };
  const std::string rows = Repeat(entropy.Between(1, 5), ", ",
                                  [&] { return Parenthesized(Repeat(kinds.size(), ", ", cell)); });
  return TableOf(Cat({"(SELECT ", Joined(names, ", "), " FROM (VALUES ", rows, ") ",
                      writer.NewName("x"), ")"}),
                 kinds);
}

RandomTable WriteGenerateSeries(QueryWriter& writer, const std::vector<Term>& outer) {
  Entropy& entropy = writer.entropy();
  const std::string function = entropy.OneOf({"generate_series(", "range("});
  if (writer.palette().all_types && entropy.Percent(30)) {
    return TableOf(
        Cat({"(SELECT day(value) AS a, value AS b FROM ", function,
             "TIMESTAMP '2024-01-29 00:00:00', TIMESTAMP '2024-02-01 00:00:00', INTERVAL ",
             entropy.OneOf({"'1 day'", "'12 hours'"}), "))"}),
        {TypeKind::kBigint, TypeKind::kTimestamp});
  }
  const std::string start = entropy.OneOf({"0", "1", "-2", "3"});
  const std::string stop = outer.empty() ? entropy.OneOf({"3", "6", "0", "-3"})
                                         : WriteName(writer, outer, TypeKind::kBigint) + " % 5";
  return TableOf(Cat({"(SELECT value AS a, value % 2 AS b FROM ", function, start, ", ", stop,
                      entropy.OneOf({"", "", ", 2", ", -1"}), "))"}),
                 {TypeKind::kBigint, TypeKind::kBigint});
}

std::string WritePlainSelect(QueryWriter& writer, const RowSource& source, const Kinds& kinds) {
  std::vector<std::string> items;
  for (const TypeKind kind : kinds)
    items.push_back(
        Cat({WriteOperand(writer, source.scope, kind, 1), " AS ", ColumnName(items.size())}));
  return Cat({"SELECT ", writer.entropy().Percent(12) ? "DISTINCT " : "", Joined(items, ", "),
              " FROM ", source.sql});
}

std::string WriteSetOperation(QueryWriter& writer, std::string_view keywords, const Kinds& kinds,
                              const std::vector<Term>& outer) {
  return Cat({"(", WriteQuery(writer, kinds, outer), ") ", keywords, " (",
              WriteQuery(writer, kinds, outer), ")"});
}

std::string WriteQuery(QueryWriter& writer, const Kinds& kinds, const std::vector<Term>& outer) {
  Entropy& entropy = writer.entropy();
  const bool nests = --writer.palette().table_depth >= 0;
  const size_t shared = writer.shared().size();
  std::string sql =
      nests && entropy.Percent(6) ? Cat({"WITH ", WriteDefinition(writer, outer), " "}) : "";
  if (nests && entropy.Percent(18)) {
    sql += WriteSetOperation(writer,
                             entropy.OneOf({"UNION ALL", "UNION", "UNION ALL", "INTERSECT",
                                            "EXCEPT", "INTERSECT ALL", "EXCEPT ALL"}),
                             kinds, outer);
  } else {
    sql += WriteSingleQuery(writer, kinds, outer);
  }
  if (entropy.Percent(18)) {
    if (entropy.Percent(65))
      sql += " ORDER BY " + WriteOrderKey(writer, std::to_string(entropy.Between(1, kinds.size())));
    sql += Cat({" LIMIT ", entropy.OneOf({"2", "1", "5", "0", "3 OFFSET 1"})});
  }
  writer.shared().resize(shared);
  ++writer.palette().table_depth;
  return sql;
}

std::string WriteDefinition(QueryWriter& writer, const std::vector<Term>& outer) {
  RandomTable table = WriteDerived(writer, outer);
  const std::string query = std::exchange(table.name, writer.NewName("c"));
  writer.Share(table);
  return Cat({table.name, " AS ", query});
}

}  // namespace qe::fuzz
