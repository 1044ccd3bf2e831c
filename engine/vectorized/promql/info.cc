// A target's infos seldom change, so labels are worked out once for each run of steps between
// two changes.
#include <algorithm>
#include <map>

#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

struct Era {
  StepRange steps;
  std::vector<const Labels*> newest;  // For each metric.
  std::array<const Labels*, 2> tied;  // Null unless two are equally new.
};

// The rows, whose values are timestamps, are in the order of their metrics' names.
Era EraAt(size_t step, std::span<const SeriesRow* const> infos) {
  Era era{{step, step + 1}};
  const SeriesRow* newest = nullptr;
  const SeriesRow* rival = nullptr;
  const auto end_metric = [&] {
    if (newest != nullptr) era.newest.push_back(&newest->labels);
    if (rival != nullptr && era.tied[0] == nullptr) era.tied = {&newest->labels, &rival->labels};
    newest = rival = nullptr;
  };
  for (const SeriesRow* row : infos) {
    if (!row->Has(step)) continue;
    if (newest != nullptr && newest->labels.Get(kMetricName) != row->labels.Get(kMetricName))
      end_metric();
    if (newest == nullptr || (*row)[step] > (*newest)[step]) {
      newest = row;
      rival = nullptr;
    } else if (rival == nullptr && (*row)[step] == (*newest)[step]) {
      rival = row;
    }
  }
  end_metric();
  return era;
}

// The eras of one target cover all steps.
std::vector<Era> ErasOf(std::span<const RowGroup> infos, size_t steps) {
  std::vector<Era> eras;
  const auto add = [&](Era era) {
    if (!eras.empty() && eras.back().newest == era.newest && eras.back().tied == era.tied) {
      eras.back().steps.end = era.steps.end;
    } else if (!era.steps.empty()) {
      eras.push_back(std::move(era));
    }
  };
  size_t covered = 0;
  for (const RowGroup& group : infos) {
    RowList by_metric = group.members;
    std::ranges::stable_sort(by_metric, {},
                             [](const SeriesRow* row) { return row->labels.Get(kMetricName); });
    add({{covered, group.steps.begin}});
    for (covered = group.steps.begin; covered < group.steps.end; ++covered)
      add(EraAt(covered, by_metric));
  }
  add({{covered, steps}});
  return eras;
}

}  // namespace

Matrix Run(const InfoEnrich& info, const Evaluation& evaluation) {
  Matrix matrix = evaluation.Input(0);
  Matrix infos = evaluation.Input(1);
  std::vector<RowGroup> by_target = infos.Grouped(InfoEnrich::TargetOf);
  std::erase_if(by_target, [](const RowGroup& group) { return group.key == Labels(); });

  std::map<Labels, std::vector<Era>> eras_by_target;
  for (const SeriesRow& row : std::exchange(matrix.rows, {})) {
    if (AllAccept(info.names, row.labels)) {
      matrix.rows.push_back(row);
      continue;
    }
    const Labels target = InfoEnrich::TargetOf(row.labels);
    std::vector<Era>& eras = eras_by_target[target];
    if (eras.empty()) {
      eras = ErasOf(std::ranges::equal_range(by_target, target, {}, &RowGroup::key),
                    evaluation.steps());
    }
    const auto is_earlier = [&](const Era& era) { return era.steps.end <= row.steps.begin; };
    for (auto era = std::ranges::partition_point(eras, is_earlier);
         era != eras.end() && era->steps.begin < row.steps.end; ++era) {
      const StepRange steps = row.steps.Within(era->steps);
      if (std::none_of(row.From(steps.begin), row.From(steps.end), IsPresent)) continue;
      if (era->tied[0] != nullptr) FailTiedInfos(*era->tied[0], *era->tied[1], evaluation.span());
      if (std::optional<Labels> enriched =
              info.Enriched(row.labels, era->newest, evaluation.span()))
        matrix.rows.push_back({*std::move(enriched), steps, row.From(steps.begin)});
    }
  }
  matrix.Normalize(evaluation.span());
  return matrix;
}

}  // namespace qe::promql::matrices
