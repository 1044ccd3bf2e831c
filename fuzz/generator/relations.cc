// The part of QueryWriter that writes tables which are not stored, and the queries inside them.
#include "engine/base/text.h"
#include "fuzz/generator/literals.h"
#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {
namespace {

std::string Parenthesized(std::string_view sql) { return Cat({"(", sql, ")"}); }

}  // namespace

RandomTable TableOf(std::string sql, const Kinds& kinds) {
  RandomTable table{std::move(sql)};
  for (const TypeKind kind : kinds)
    table.columns.push_back({ColumnName(table.columns.size()), kind});
  return table;
}

const RandomTable& QueryWriter::StoredTable() {
  const bool typed = palette_.all_types && entropy_.Percent(80);
  const std::vector<RandomTable>& tables = typed ? tables_.typed : tables_.plain;
  return tables[entropy_.Below(tables.size())];
}

Kinds QueryWriter::AnyKinds() {
  const RandomTable& like = StoredTable();
  Kinds kinds = {TypeKind::kBigint};
  for (size_t count = entropy_.Between(1, 2); count > 0; --count)
    kinds.push_back(entropy_.Pick(like.columns).kind);
  return kinds;
}

RandomTable QueryWriter::AnyTable(const std::vector<Term>& outer) {
  if (!shared_.empty() && entropy_.Percent(70)) return entropy_.Pick(shared_);
  if (palette_.table_depth > 0 && entropy_.Percent(30)) {
    if (entropy_.Percent(75)) return Derived(outer);
    return entropy_.Percent(50) ? Values(outer) : GenerateSeries(outer);
  }
  return StoredTable();
}

RandomTable QueryWriter::Derived(const std::vector<Term>& outer) {
  const Kinds kinds = AnyKinds();
  return TableOf(Parenthesized(Query(kinds, outer)), kinds);
}

RandomTable QueryWriter::Values(const std::vector<Term>& outer) {
  const Kinds kinds = AnyKinds();
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (size_t i = 0; i < kinds.size(); ++i)
    names.push_back(Cat({"column", std::to_string(i + 1), " AS ", ColumnName(i)}));
  size_t cells = 0;
  const auto cell = [&] {
    const TypeKind kind = kinds[cells++ % kinds.size()];
    // The first row gives each column its type.
    if (cells > kinds.size() && entropy_.Percent(15)) return std::string("NULL");
    return entropy_.Percent(25) ? Operand({{}, outer}, kind, 1) : Literal(entropy_, kind, false);
  };
  const std::string rows = Repeat(entropy_.Between(1, 5), ", ",
                                  [&] { return Parenthesized(Repeat(kinds.size(), ", ", cell)); });
  return TableOf(
      Cat({"(SELECT ", Joined(names, ", "), " FROM (VALUES ", rows, ") ", NewName("x"), ")"}),
      kinds);
}

RandomTable QueryWriter::GenerateSeries(const std::vector<Term>& outer) {
  const std::string function = entropy_.OneOf({"generate_series(", "range("});
  if (palette_.all_types && entropy_.Percent(30)) {
    return TableOf(
        Cat({"(SELECT day(value) AS a, value AS b FROM ", function,
             "TIMESTAMP '2024-01-29 00:00:00', TIMESTAMP '2024-02-01 00:00:00', INTERVAL ",
             entropy_.OneOf({"'1 day'", "'12 hours'"}), "))"}),
        {TypeKind::kBigint, TypeKind::kTimestamp});
  }
  const std::string start = entropy_.OneOf({"0", "1", "-2", "3"});
  const std::string stop = outer.empty() ? entropy_.OneOf({"3", "6", "0", "-3"})
                                         : Named(outer, TypeKind::kBigint) + " % 5";
  return TableOf(Cat({"(SELECT value AS a, value % 2 AS b FROM ", function, start, ", ", stop,
                      entropy_.OneOf({"", "", ", 2", ", -1"}), "))"}),
                 {TypeKind::kBigint, TypeKind::kBigint});
}

std::string QueryWriter::Block(const Source& source, const Kinds& kinds) {
  std::vector<std::string> items;
  for (const TypeKind kind : kinds)
    items.push_back(Cat({Operand(source.scope, kind, 1), " AS ", ColumnName(items.size())}));
  return Cat({"SELECT ", entropy_.Percent(12) ? "DISTINCT " : "", Joined(items, ", "), " FROM ",
              source.sql});
}

std::string QueryWriter::SingleQuery(const Kinds& kinds, const std::vector<Term>& outer) {
  Source source = From(entropy_.Percent(20) ? 2 : 1, outer);
  if (!outer.empty() && entropy_.Percent(50)) {
    source.sql += " WHERE " + Equality(outer, source.scope.local);
  } else {
    source = Where(std::move(source), 35, 1);
  }
  if (entropy_.Percent(25)) {
    source = entropy_.Percent(12) ? GroupedInSets(source, "ROLLUP") : Grouped(source);
  } else if (entropy_.Percent(20)) {
    // Twice, so that it is likely to be selected. No subquery sees it.
    const Term call = WindowCall(source.scope);
    source.scope.local.insert(source.scope.local.end(), 2, call);
  }
  return Block(source, kinds);
}

std::string QueryWriter::SetOperation(std::string_view keywords, const Kinds& kinds,
                                      const std::vector<Term>& outer) {
  return Cat({"(", Query(kinds, outer), ") ", keywords, " (", Query(kinds, outer), ")"});
}

std::string QueryWriter::Query(const Kinds& kinds, const std::vector<Term>& outer) {
  const bool nests = --palette_.table_depth >= 0;
  const size_t shared = shared_.size();
  std::string sql = nests && entropy_.Percent(6) ? Cat({"WITH ", Definition(outer), " "}) : "";
  if (nests && entropy_.Percent(18)) {
    sql += SetOperation(entropy_.OneOf({"UNION ALL", "UNION", "UNION ALL", "INTERSECT", "EXCEPT",
                                        "INTERSECT ALL", "EXCEPT ALL"}),
                        kinds, outer);
  } else {
    sql += SingleQuery(kinds, outer);
  }
  if (entropy_.Percent(18)) {
    if (entropy_.Percent(65))
      sql += " ORDER BY " + OrderKey(std::to_string(entropy_.Between(1, kinds.size())));
    sql += Cat({" LIMIT ", entropy_.OneOf({"2", "1", "5", "0", "3 OFFSET 1"})});
  }
  shared_.resize(shared);
  ++palette_.table_depth;
  return sql;
}

std::string QueryWriter::Definition(const std::vector<Term>& outer) {
  RandomTable table = Derived(outer);
  const std::string query = std::exchange(table.name, NewName("c"));
  Share(table);
  return Cat({table.name, " AS ", query});
}

}  // namespace qe::fuzz
