// Lanes that go through the registries of functions and aggregates, and through the forms of
// grouping and of windows.
#include "fuzz/generator/aggregates.h"
#include "fuzz/generator/calls.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/lanes.h"
#include "fuzz/generator/relations.h"
#include "fuzz/generator/selects.h"
#include "fuzz/generator/windows.h"

namespace qe::fuzz {
namespace {

// Bare, so that little else can fail first.
std::string FunctionsInTurn(QueryWriter& writer) {
  const RowSource source = WriteFrom(writer, 1);
  const auto call = [&](uint64_t place) {
    const std::span functions = CallableFunctions();
    const uint64_t index = (3 * writer.turn() + place) % functions.size();
    return WriteCallOf(writer, *functions[index], source.scope, 0);
  };
  return Cat(
      {"SELECT ", call(0), " AS o0, ", call(1), " AS o1, ", call(2), " AS o2 FROM ", source.sql});
}

const AggregateContract& AggregateInTurn(const QueryWriter& writer) {
  return CallableAggregates()[writer.turn() % CallableAggregates().size()];
}

RowSource Input(QueryWriter& writer) {
  return WriteWhere(writer, WriteFrom(writer, writer.entropy().Percent(35) ? 2 : 1), 25, 1);
}

std::string Grouping(QueryWriter& writer, std::string_view mode) {
  const RowSource input = Input(writer);
  if (mode == "aggregate") {
    const Term call = WriteAggregateOf(writer, AggregateInTurn(writer), input.scope);
    return WriteSelect(writer, WriteGrouped(writer, input), {call.sql});
  }
  const RowSource grouped = WriteGroupedInSets(
      writer, input, mode == "rollup" ? "ROLLUP" : (mode == "cube" ? "CUBE" : "GROUPING SETS"));
  return WriteSelect(writer, grouped, {grouped.scope.local.back().sql});
}

std::string OverFrame(QueryWriter& writer, const RowSource& source, std::string_view unit) {
  const std::string window = Cat({"(", WriteWindowOf(writer, source.scope, unit), ")"});
  return WriteSelect(writer, source,
                     {WriteWindowCall(writer, source.scope, window).sql,
                      WriteWindowCall(writer, source.scope).sql});
}

// Frames of more than a few rows are put together from blocks.
std::string OverLongFrame(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  const RowSource source = WriteTable(
      writer, TableOf(Cat({"(SELECT value / 2 AS a, NULLIF(value * 7 % 11 - 4, 0) AS b FROM range(",
                           entropy.OneOf({"47", "64", "81"}), "))"}),
                      {kInteger, kInteger}));
  const Term call =
      WriteAggregateOf(writer, AggregateInTurn(writer), source.scope, /*in_window=*/true);
  const std::string over =
      Cat({" OVER (ORDER BY a ", entropy.OneOf({"ROWS", "RANGE", "GROUPS"}), " BETWEEN ",
           entropy.OneOf({"CURRENT ROW", "35 PRECEDING", "2 FOLLOWING"}), " AND ",
           entropy.OneOf({"UNBOUNDED", "40"}), " FOLLOWING", WriteExclusion(entropy), ")"});
  return Cat({"SELECT ", FinishCall(call, over).sql, " AS o0 FROM ", source.sql});
}

std::string OverNamedWindow(QueryWriter& writer) {
  RowSource source = Input(writer);
  if (writer.entropy().Percent(30)) source = WriteGrouped(writer, source);
  const std::string unit = writer.entropy().OneOf({"", "ROWS", "RANGE"});
  source.sql += Cat({" WINDOW w AS (", WriteWindowOf(writer, source.scope, unit), ")"});
  return WriteSelect(writer, source,
                     {WriteWindowCall(writer, source.scope, "w").sql,
                      WriteWindowCall(writer, source.scope, "(w)").sql});
}

std::string Qualified(QueryWriter& writer) {
  RowSource source = Input(writer);
  const Term call = WriteWindowCall(writer, source.scope);
  source.sql += Cat({" QUALIFY ", call.sql, WriteComparator(writer),
                     WriteOperand(writer, source.scope, call.kind, 1)});
  return WriteSelect(writer, source);
}

std::string DistinctOn(QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  const RowSource source = Input(writer);
  const auto column = [&] { return entropy.Pick(source.scope.local).sql; };
  const std::string key = column();
  return Cat(
      {"SELECT DISTINCT ON (", key, ") ", column(), " AS o0, ",
       WriteOperand(writer, source.scope, PickKind(writer, source.scope), 1), " AS o1 FROM ",
       source.sql,
       entropy.Percent(70) ? Cat({" ORDER BY ", key, ", ", WriteOrderKey(writer, column())}) : "",
       entropy.OneOf({"", "", " LIMIT 2"})});
}

}  // namespace

Lane FunctionLane() {
  return {"function", {.all_types = true}, Breadth::kWide, {{"", FunctionsInTurn}}};
}

Lane GroupingLane() {
  return {"grouping", kAllSyntax, Breadth::kVaried,
          ModesOf(Grouping, {"aggregate", "rollup", "cube", "sets"})};
}

Lane FrameLane() {
  const auto of = [](std::string_view unit) {
    return [unit](QueryWriter& writer) { return OverFrame(writer, Input(writer), unit); };
  };
  return {"frame",
          kAllSyntax,
          Breadth::kVaried,
          {{"rows", of("ROWS")},
           {"range", of("RANGE")},
           {"groups", of("GROUPS")},
           {"long", OverLongFrame},
           {"named", OverNamedWindow},
           {"qualify", Qualified},
           {"distinct-on", DistinctOn}}};
}

}  // namespace qe::fuzz
