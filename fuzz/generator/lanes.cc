#include "fuzz/generator/lanes.h"

#include "fuzz/generator/aggregates.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/selects.h"
#include "fuzz/generator/windows.h"

namespace qe::fuzz {
namespace {

std::string ScanQuery(QueryWriter& writer) {
  return WriteSelect(writer, WriteWhere(writer, WriteFrom(writer, 1), 85, 3));
}

std::string JoinQuery(QueryWriter& writer) {
  const size_t tables = writer.entropy().Percent(35) ? 3 : 2;
  return WriteSelect(writer,
                     WriteWhere(writer, WriteFrom(writer, tables), 65, tables == 3 ? 1 : 2));
}

std::string AggregateQuery(QueryWriter& writer) {
  return WriteSelect(
      writer,
      WriteGrouped(writer,
                   WriteWhere(writer, WriteFrom(writer, writer.entropy().Between(1, 2)), 50, 1)));
}

std::string WithWindows(QueryWriter& writer, const RowSource& source) {
  std::vector<std::string> calls(writer.entropy().Between(1, 2));
  for (std::string& call : calls) call = WriteWindowCall(writer, source.scope).sql;
  return WriteSelect(writer, source, std::move(calls));
}

std::string WindowQuery(QueryWriter& writer) {
  const RowSource source =
      WriteWhere(writer, WriteFrom(writer, writer.entropy().Between(1, 2)), 40, 1);
  return WithWindows(writer, writer.entropy().Percent(30) ? WriteGrouped(writer, source) : source);
}

template <size_t kFewestTables, size_t kMostTables>
std::string AnyQuery(QueryWriter& writer) {
  return AnySelect(writer, WriteFrom(writer, writer.entropy().Between(kFewestTables, kMostTables)));
}

// Nothing else in these queries can fail, so an error that a rule adds or hides shows.
std::string FilterQuery(QueryWriter& writer) {
  const RowSource source = WriteWhere(writer, WriteFrom(writer, 1), 100, 2);
  return Cat({"SELECT ", source.scope.local[0].sql, " FROM ", source.sql});
}

// The rows on which some p is TRUE, FALSE and NULL.
Statements Partition(QueryWriter& writer, std::string_view mode) {
  Entropy& entropy = writer.entropy();
  const bool grouped = mode == "having";
  RowSource source = WriteFrom(writer, entropy.Percent(30) ? 2 : 1);
  const Term shown = entropy.Pick(source.scope.local);
  std::string second = entropy.Pick(source.scope.local).sql;
  if (grouped) {
    source.sql += " GROUP BY " + shown.sql;
    source.scope.local = {shown, WriteAggregate(writer, source.scope)};
    second = source.scope.local[1].sql;
  }
  Statements whole{.text =
                       Cat({"SELECT ", shown.sql, " AS o0, ", second, " AS o1 FROM ", source.sql})};
  const std::string p = WriteCondition(writer, source.scope, 2);
  for (const std::string& test : {p, "NOT (" + p + ')', '(' + p + ") IS NULL"})
    whole.parts.push_back(Cat({whole.text, grouped ? " HAVING " : " WHERE ", test}));
  return whole;
}

}  // namespace

std::string AnySelect(QueryWriter& writer, RowSource from) {
  RowSource source = WriteWhere(writer, std::move(from), 70, 2);
  if (writer.entropy().Percent(35)) source = WriteGrouped(writer, source);
  return writer.entropy().Percent(15) ? WithWindows(writer, source) : WriteSelect(writer, source);
}

std::span<const Lane> AllLanes() {
  using enum Breadth;
  constexpr Palette kWholeLanguage{.computes = true,
                                   .all_types = true,
                                   .subquery_depth = 1,
                                   .all_syntax = true,
                                   .table_depth = 2};
  static const std::vector<Lane> kLanes = {
      {"scan", {}, kCore, {{"", ScanQuery}}},
      {"join", {}, kCore, {{"", JoinQuery}}},
      {"aggregate", {}, kCore, {{"", AggregateQuery}}},
      {"window", {}, kCore, {{"", WindowQuery}}},
      SubqueryLane(),
      CorrelatedLane(),
      EmptyNotInLane(),
      NullNotInLane(),
      HazardLane(),
      {"fallible", {.computes = true}, kWide, {{"", AnyQuery<1, 2>}}},
      {"many-joins", {.computes = true}, kWide, {{"", AnyQuery<3, 4>}}},
      {"types", {.computes = true, .all_types = true}, kWide, {{"", AnyQuery<1, 2>}}},
      {"nested", {.computes = true, .subquery_depth = 3}, kWide, {{"", FilterQuery}}},
      {"everything",
       {.computes = true, .all_types = true, .subquery_depth = 2},
       kWide,
       {{"", AnyQuery<1, 2>}}},
      {"partition",
       {.computes = true, .all_types = true, .subquery_depth = 1},
       kVaried,
       ModesOf(Partition, {"where", "having"})},
      SourceLane(),
      JoinKindLane(),
      SetLane(),
      RecursiveLane(),
      FunctionLane(),
      GroupingLane(),
      FrameLane(),
      UnnestingLane(),
      LargeJoinLane(),
      IdentityLane(),
      PipeLane(),
      ShadowLane(),
      {"whole-language", kWholeLanguage, kVaried, {{"", AnyQuery<1, 2>}}},
      ShapedScanLane(),
      ShapedGroupLane(),
      ShapedOrderLane(),
      ShapedJoinLane(),
      StorageLane(),
      GenericCallLane(),
      TypedOperatorLane(),
  };
  return kLanes;
}

}  // namespace qe::fuzz
