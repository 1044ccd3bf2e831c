#include "engine/vectorized/promql/coverage.h"

#include "engine/base/simd.h"

namespace qe::promql::matrices {

Coverage::Coverage(RowList rows) {
  std::vector<RowGroup> groups;
  AppendGroups({}, std::move(rows), groups);
  for (const auto& [key, steps, members] : groups) {
    Presence& presence = runs_.emplace_back(Run{steps, Presence(steps.size())}).presence;
    for (const SeriesRow* row : members) {
      WithSimd([cells = row->all(), marks = &presence[row->steps.begin - steps.begin]] {
        for (size_t i = 0; i < cells.size(); ++i) marks[i] |= IsPresent(cells[i]) ? 1 : 0;
      });
      if (row->steps == steps && std::ranges::find(presence, 0) == presence.end()) break;
    }
  }
}

Presence Coverage::Over(StepRange steps) const {
  Presence presence(steps.size());
  const auto is_earlier = [&](const Run& run) { return run.steps.end <= steps.begin; };
  for (auto run = std::ranges::partition_point(runs_, is_earlier);
       run != runs_.end() && run->steps.begin < steps.end; ++run) {
    const StepRange both = steps.Within(run->steps);
    std::copy_n(run->presence.data() + (both.begin - run->steps.begin), both.size(),
                presence.data() + (both.begin - steps.begin));
  }
  return presence;
}

}  // namespace qe::promql::matrices
