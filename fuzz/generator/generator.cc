#include "fuzz/generator/generator.h"

#include "fuzz/generator/lanes.h"

namespace qe::fuzz {
namespace {

constexpr std::array<std::string_view, 2> kPartitionLanes = {"partition/where", "partition/having"};

std::string NameOf(const Lane& lane, std::string_view mode) {
  return Cat({lane.name, mode.empty() ? "" : "/", mode});
}

GeneratedQuery Write(const Lane& lane, Entropy& entropy, const RandomTables& tables,
                     uint64_t turn) {
  const std::string_view mode = lane.modes[turn % lane.modes.size()];
  QueryWriter writer(entropy, tables, lane.palette);
  return {NameOf(lane, mode), lane.is_core, lane.write(writer, tables, mode)};
}

GeneratedQuery Partition(Entropy& entropy, const RandomTables& tables, uint64_t turn) {
  const bool grouped = turn % 2 == 1;
  QueryWriter writer(
      entropy, tables,
      {.computes = entropy.Percent(60), .all_types = entropy.Percent(40), .subquery_depth = 1});
  Source source = writer.From(entropy.Percent(30) ? 2 : 1);
  const Term shown = entropy.Pick(source.scope.local);
  std::string second = entropy.Pick(source.scope.local).sql;
  if (grouped) {
    source.sql += " GROUP BY " + shown.sql;
    source.scope.local = {shown, writer.Aggregate(source.scope)};
    second = source.scope.local[1].sql;
  }
  GeneratedQuery query{
      .lane = std::string(kPartitionLanes[turn % 2]),
      .sql = Cat({"SELECT ", shown.sql, " AS o0, ", second, " AS o1 FROM ", source.sql})};
  const std::string p = writer.Condition(source.scope, 2);
  for (const std::string& test : {p, "NOT (" + p + ')', '(' + p + ") IS NULL"}) {
    query.parts.push_back(Cat({query.sql, grouped ? " HAVING " : " WHERE ", test}));
  }
  return query;
}

}  // namespace

std::string GeneratedQuery::Script() const {
  std::string text = sql + ";\n";
  for (const std::string& part : parts) text += part + ";\n";
  return text;
}

GeneratedCase Generate(Entropy& entropy, uint64_t turn) {
  const RandomTables tables(entropy);
  GeneratedCase generated{tables.Script()};
  for (const Lane& lane : AllLanes())
    generated.queries.push_back(Write(lane, entropy, tables, turn));
  generated.queries.push_back(Partition(entropy, tables, turn));
  return generated;
}

GeneratedCase GenerateOne(Entropy& entropy) {
  const size_t lane = entropy.Below(AllLanes().size() + 1);
  const size_t turn = entropy.Below(256);
  const RandomTables tables(entropy);
  GeneratedQuery query = lane < AllLanes().size() ? Write(AllLanes()[lane], entropy, tables, turn)
                                                  : Partition(entropy, tables, turn);
  query.is_core = false;
  return {tables.Script(), {std::move(query)}};
}

std::vector<std::string> LaneNames() {
  std::vector<std::string> names(kPartitionLanes.begin(), kPartitionLanes.end());
  for (const Lane& lane : AllLanes()) {
    for (const std::string_view mode : lane.modes) names.push_back(NameOf(lane, mode));
  }
  return names;
}

}  // namespace qe::fuzz
