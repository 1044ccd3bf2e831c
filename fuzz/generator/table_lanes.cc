// Lanes for the ways in which a query comes by its rows.
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/lanes.h"
#include "fuzz/generator/relations.h"
#include "fuzz/generator/selects.h"
#include "fuzz/generator/subqueries.h"

namespace qe::fuzz {
namespace {

constexpr Palette kNested{
    .computes = true, .all_types = true, .all_syntax = true, .table_depth = 1};

// Alone, or joined with another table.
std::string SelectFrom(QueryWriter& writer, const RandomTable& table) {
  const RowSource source = WriteTable(writer, table);
  if (writer.entropy().Percent(60)) return AnySelect(writer, source);
  const RowSource other = WriteFrom(writer, 1);
  const std::string keywords = writer.entropy().OneOf({"JOIN", "LEFT JOIN", "RIGHT JOIN"});
  return AnySelect(writer, WriteJoinOn(writer, source, keywords, other));
}

std::string WithoutFrom(QueryWriter& writer) {
  return Cat({"SELECT ", WriteOperand(writer, {}, kInteger, 2), " AS o0, ",
              WriteScalarSubquery(writer, {}, kInteger), " AS o1",
              writer.entropy().Percent(50) ? " WHERE " + WriteSubqueryTest(writer, {}) : ""});
}

std::string Shared(QueryWriter& writer, size_t definitions) {
  return Cat({"WITH ", Repeat(definitions, ", ", [&] { return WriteDefinition(writer, {}); }), " ",
              AnySelect(writer, WriteFrom(writer, writer.entropy().Between(1, 2)))});
}

std::string SharedWithSubquery(QueryWriter& writer) {
  const std::string with = Cat({"WITH ", WriteDefinition(writer, {}), " "});
  RowSource source = WriteFrom(writer, 1);
  source.sql += " WHERE " + WriteSubqueryTest(writer, source.scope);
  return with + WriteSelect(writer, source);
}

// No plan may change what a row draws.
std::string Volatile(QueryWriter& writer) {
  const RowSource source = WriteFrom(writer, writer.entropy().Between(1, 2));
  const Kinds kinds = {kInteger, TypeKind::kDouble};
  RowSource drawn = WriteTable(
      writer, TableOf(Cat({"(SELECT ", source.scope.local[0].sql, " AS a, random() AS b FROM ",
                           source.sql, writer.entropy().OneOf({"", " WHERE random() < 0.7"}), ")"}),
                      kinds));
  drawn.sql += " WHERE b < 0.8 AND " + WriteCondition(writer, drawn.scope, 1);
  return WriteSelect(writer, drawn, {"b"});
}

// An error past the rows that a LIMIT needs does not count.
std::string Prefix(QueryWriter& writer, std::string_view table) {
  Entropy& entropy = writer.entropy();
  return Cat({"SELECT 6 / (a - ", entropy.OneOf({"0", "1", "2", "5"}), ") AS o0 FROM ", table,
              entropy.OneOf({"", " WHERE a <> 1", " WHERE 6 / (a - 3) <> 0 OR a > 3"}), " LIMIT ",
              std::to_string(entropy.Below(7)), entropy.OneOf({"", "", " OFFSET 2"})});
}

std::string SharedPrefix(QueryWriter& writer) {
  const std::string rows = WritePlainSelect(writer, WriteFrom(writer, 2), {kInteger});
  return Cat(
      {"WITH c AS (", rows, ") ", Prefix(writer, "(SELECT a FROM c UNION ALL SELECT a FROM c) u")});
}

std::string JoinOfKind(QueryWriter& writer, std::string_view mode) {
  Entropy& entropy = writer.entropy();
  if (mode == "using" || mode == "natural")
    return AnySelect(writer, WriteJoinByName(writer, {}, mode == "natural"));
  const RowSource left = WriteFrom(writer, entropy.Percent(30) ? 2 : 1);
  const std::vector<Term> outer = left.scope.Visible();
  if (mode == "lateral")
    return AnySelect(writer, WriteJoinLaterally(writer, left, WriteDerived(writer, outer)));
  if (mode == "lateral-rows") {
    const RandomTable rows =
        entropy.Percent(50) ? WriteValues(writer, outer) : WriteGenerateSeries(writer, outer);
    return AnySelect(writer, WriteJoinLaterally(writer, left, rows));
  }
  const RowSource right = WriteFrom(writer, 1);
  const std::string keywords =
      mode == "full"
          ? "FULL JOIN"
          : Cat({entropy.OneOf({"LEFT", "RIGHT"}), mode == "semi" ? " SEMI" : " ANTI", " JOIN"});
  return AnySelect(writer, WriteJoinOn(writer, left, keywords, right));
}

// The whole query, or a table in it.
std::string Combined(QueryWriter& writer, std::string_view keywords) {
  Entropy& entropy = writer.entropy();
  Kinds kinds = PickKinds(writer);
  if (entropy.Percent(40)) kinds = {kinds.back()};  // Then more rows are equal.
  const std::string sql = WriteSetOperation(writer, keywords, kinds, {});
  if (entropy.Percent(60)) return SelectFrom(writer, TableOf('(' + sql + ')', kinds));
  return sql + entropy.OneOf({"", " ORDER BY a", " ORDER BY 1 DESC LIMIT 3", " LIMIT 4"});
}

// Numbers of two types, or two scales, meet in one column.
std::string OfMixedTypes(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  const auto side = [&] {
    return Cat({"SELECT ", entropy.OneOf({"c", "a", "b", "c * 0.5", "a % 3 * 1.0", "2.00"}),
                " AS a FROM ", entropy.Pick(writer.tables().typed).name});
  };
  return Cat({side(), entropy.OneOf({" UNION ALL ", " UNION ", " INTERSECT ALL ", " EXCEPT ALL "}),
              side()});
}

std::string WithRecursion(QueryWriter& writer, const Kinds& kinds, const std::string& definition) {
  writer.Share(TableOf("r", kinds));
  return Cat({"WITH RECURSIVE r AS (", definition, ") ", SelectFrom(writer, TableOf("r", kinds))});
}

// Column a counts the rounds, and so ends them.
std::string Counted(QueryWriter& writer, bool joins) {
  Entropy& entropy = writer.entropy();
  const RowSource anchor = WriteWhere(writer, WriteFrom(writer, 1), 40, 1);
  TypeKind kind = PickKind(writer, anchor.scope);
  if (kind == TypeKind::kDecimal) kind = TypeKind::kDouble;  // Each round must have one scale.
  const RowSource before = WriteTable(writer, TableOf("r", {kInteger, kind}));
  const std::string round = before.scope.local[0].sql;
  const RowSource other = WriteTable(writer, writer.tables().tiny.back());
  const RowSource step =
      joins ? WriteJoinOn(writer, before, entropy.OneOf({"JOIN", "LEFT JOIN"}), other) : before;
  return WithRecursion(
      writer, {kInteger, kind},
      Cat({"SELECT 0 AS a, ", WriteOperand(writer, anchor.scope, kind, 1), " AS b FROM ",
           anchor.sql, entropy.OneOf({" UNION ALL", " UNION"}), " SELECT ", round, " + 1, ",
           WriteOperand(writer, step.scope, kind, 1), " FROM ", step.sql, " WHERE ", round, " < 2",
           entropy.Percent(40) ? " AND " + WriteCondition(writer, step.scope, 1) : ""}));
}

// The recursion ends because no round makes a new value.
std::string Closure(QueryWriter& writer) {
  return WithRecursion(writer, {kInteger, kInteger},
                       Cat({"SELECT a, b FROM t0 UNION SELECT r.a, t0.b FROM ",
                            writer.entropy().OneOf({"r JOIN t0", "t0 JOIN r", "r LEFT JOIN t0"}),
                            " ON r.b = t0.a"}));
}

std::string Endless(QueryWriter& writer) {
  return Cat({"WITH RECURSIVE r(a) AS (SELECT a FROM ",
              writer.entropy().Pick(writer.tables().tiny).name, " UNION ALL SELECT a + 1 FROM r) ",
              Prefix(writer, "r")});
}

}  // namespace

Lane SourceLane() {
  Palette palette = kNested;
  palette.table_depth = 2;
  return {
      "source",
      palette,
      Breadth::kVaried,
      {{"derived",
        [](QueryWriter& writer) { return SelectFrom(writer, WriteDerived(writer, {})); }},
       {"values", [](QueryWriter& writer) { return SelectFrom(writer, WriteValues(writer, {})); }},
       {"series",
        [](QueryWriter& writer) { return SelectFrom(writer, WriteGenerateSeries(writer, {})); }},
       {"no-from", WithoutFrom},
       {"with", [](QueryWriter& writer) { return Shared(writer, 1); }},
       {"with-chain", [](QueryWriter& writer) { return Shared(writer, 2); }},
       {"with-subquery", SharedWithSubquery},
       {"with-prefix", SharedPrefix},
       {"series-prefix",
        [](QueryWriter& writer) { return Prefix(writer, "range(0, 1000000000000) s(a)"); }},
       {"volatile", Volatile}}};
}

Lane JoinKindLane() {
  return {
      "join-kind", kAllSyntax, Breadth::kVaried,
      ModesOf(JoinOfKind, {"full", "semi", "anti", "using", "natural", "lateral", "lateral-rows"})};
}

Lane SetLane() {
  const auto of = [](std::string_view keywords) {
    return [keywords](QueryWriter& writer) { return Combined(writer, keywords); };
  };
  const auto prefix = [](QueryWriter& writer) {
    return Prefix(writer,
                  Cat({"(", WriteSetOperation(writer, "UNION ALL", {kInteger}, {}), ") u"}));
  };
  return {"set",
          kNested,
          Breadth::kVaried,
          {{"union-all", of("UNION ALL")},
           {"union", of("UNION")},
           {"intersect-all", of("INTERSECT ALL")},
           {"intersect", of("INTERSECT")},
           {"except-all", of("EXCEPT ALL")},
           {"except", of("EXCEPT")},
           {"mixed-types", OfMixedTypes},
           {"prefix", prefix}}};
}

Lane RecursiveLane() {
  return {"recursive",
          kAllSyntax,
          Breadth::kVaried,
          {{"counted", [](QueryWriter& writer) { return Counted(writer, false); }},
           {"joined", [](QueryWriter& writer) { return Counted(writer, true); }},
           {"closure", Closure},
           {"endless", Endless}}};
}

}  // namespace qe::fuzz
