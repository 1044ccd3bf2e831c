#include "fuzz/generator/generator.h"

#include <algorithm>

#include "fuzz/generator/lanes.h"

namespace qe::fuzz {
namespace {

std::string NameOf(const Lane& lane, const Mode& mode) {
  return Cat({lane.name, mode.name.empty() ? "" : "/", mode.name});
}

GeneratedQuery Write(const Lane& lane, Entropy& entropy, const RandomTables& tables,
                     uint64_t turn) {
  const Mode& mode = lane.modes[turn % lane.modes.size()];
  Palette palette = lane.palette;
  if (lane.breadth == Breadth::kVaried) {
    palette.computes = palette.computes && entropy.Percent(50);
    palette.all_types = palette.all_types && entropy.Percent(35);
  }
  QueryWriter writer(entropy, tables, palette, turn / lane.modes.size());
  return {mode.write(writer), NameOf(lane, mode), lane.breadth};
}

}  // namespace

std::string Statements::Script() const {
  std::string script = setup + text + ";\n";
  for (const std::string& part : parts) script += part + ";\n";
  return script;
}

GeneratedCase Generate(Entropy& entropy, uint64_t turn) {
  const RandomTables tables(entropy);
  GeneratedCase generated{tables.Script()};
  for (const Lane& lane : AllLanes())
    generated.queries.push_back(Write(lane, entropy, tables, turn));
  return generated;
}

GeneratedCase GenerateOne(Entropy& entropy) {
  const Lane& lane = AllLanes()[entropy.Below(AllLanes().size())];
  const size_t turn = entropy.Below(256);
  const RandomTables tables(entropy);
  GeneratedQuery query = Write(lane, entropy, tables, turn);
  if (query.breadth == Breadth::kCore) query.breadth = Breadth::kWide;
  return {tables.Script(), {std::move(query)}};
}

std::vector<std::string> LaneNames() {
  std::vector<std::string> names;
  for (const Lane& lane : AllLanes()) {
    for (const Mode& mode : lane.modes) {
      // A mode that should come up more often is listed more than once.
      if (std::ranges::count(names, NameOf(lane, mode)) == 0) names.push_back(NameOf(lane, mode));
    }
  }
  return names;
}

}  // namespace qe::fuzz
