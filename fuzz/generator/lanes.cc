#include "fuzz/generator/lanes.h"

namespace qe::fuzz {
namespace {

std::string ScanQuery(QueryWriter& writer, const RandomTables&, std::string_view) {
  return writer.Select(writer.Where(writer.From(1), 85, 3));
}

std::string JoinQuery(QueryWriter& writer, const RandomTables&, std::string_view) {
  const size_t tables = writer.entropy().Percent(35) ? 3 : 2;
  return writer.Select(writer.Where(writer.From(tables), 65, tables == 3 ? 1 : 2));
}

std::string AggregateQuery(QueryWriter& writer, const RandomTables&, std::string_view) {
  return writer.Select(
      writer.Grouped(writer.Where(writer.From(writer.entropy().Between(1, 2)), 50, 1)));
}

std::string WithWindows(QueryWriter& writer, const Source& source) {
  std::vector<std::string> calls(writer.entropy().Between(1, 2));
  for (std::string& call : calls) call = writer.WindowCall(source.scope);
  return writer.Select(source, std::move(calls));
}

std::string WindowQuery(QueryWriter& writer, const RandomTables&, std::string_view) {
  const Source source = writer.Where(writer.From(writer.entropy().Between(1, 2)), 40, 1);
  return WithWindows(writer, writer.entropy().Percent(30) ? writer.Grouped(source) : source);
}

template <size_t kFewestTables, size_t kMostTables>
std::string AnyQuery(QueryWriter& writer, const RandomTables&, std::string_view) {
  Entropy& entropy = writer.entropy();
  Source source = writer.Where(writer.From(entropy.Between(kFewestTables, kMostTables)), 80, 2);
  if (entropy.Percent(35)) source = writer.Grouped(source);
  return entropy.Percent(15) ? WithWindows(writer, source) : writer.Select(source);
}

// Nothing else in these queries can fail, so an error that a rule adds or hides shows.
std::string FilterQuery(QueryWriter& writer, const RandomTables&, std::string_view) {
  const Source source = writer.Where(writer.From(1), 100, 2);
  return Cat({"SELECT ", source.scope.local[0].sql, " FROM ", source.sql});
}

}  // namespace

std::span<const Lane> AllLanes() {
  static const std::vector<Lane> kLanes = {
      {"scan", {}, true, ScanQuery},
      {"join", {}, true, JoinQuery},
      {"aggregate", {}, true, AggregateQuery},
      {"window", {}, true, WindowQuery},
      SubqueryLane(),
      CorrelatedLane(),
      EmptyNotInLane(),
      NullNotInLane(),
      HazardLane(),
      {"fallible", {.computes = true}, false, AnyQuery<1, 2>},
      {"many-joins", {.computes = true}, false, AnyQuery<3, 4>},
      {"types", {.computes = true, .all_types = true}, false, AnyQuery<1, 2>},
      {"nested", {.computes = true, .subquery_depth = 3}, false, FilterQuery},
      {"everything",
       {.computes = true, .all_types = true, .subquery_depth = 2},
       false,
       AnyQuery<1, 2>},
  };
  return kLanes;
}

}  // namespace qe::fuzz
