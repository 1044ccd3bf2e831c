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

// Each group is one metric's series. Their values are timestamps.
Era EraAt(size_t step, std::span<const RowGroup> metrics) {
  Era era{{step, step + 1}};
  for (const RowGroup& metric : metrics) {
    const SeriesRow* newest = nullptr;
    const SeriesRow* rival = nullptr;
    for (const SeriesRow* row : metric.members) {
      if (!IsPresent(row->cells[step])) continue;
      if (newest == nullptr || row->cells[step] > newest->cells[step]) {
        newest = row;
        rival = nullptr;
      } else if (rival == nullptr && row->cells[step] == newest->cells[step]) {
        rival = row;
      }
    }
    if (newest != nullptr) era.newest.push_back(&newest->labels);
    if (rival != nullptr && era.tied[0] == nullptr) era.tied = {&newest->labels, &rival->labels};
  }
  return era;
}

std::vector<Era> ErasOf(std::span<const RowGroup> metrics, size_t steps) {
  std::vector<Era> eras;
  for (size_t step = 0; step < steps; ++step) {
    Era era = EraAt(step, metrics);
    if (!eras.empty() && eras.back().newest == era.newest && eras.back().tied == era.tied) {
      ++eras.back().steps.end;
    } else {
      eras.push_back(std::move(era));
    }
  }
  return eras;
}

}  // namespace

Matrix Run(const InfoEnrich& info, const Evaluation& evaluation) {
  const Matrix input = evaluation.Input(0);
  Matrix infos = evaluation.Input(1);
  std::map<Labels, std::vector<RowGroup>> by_target;
  const auto target_and_metric = [](const Labels& labels) {
    return InfoEnrich::TargetOf(labels).With(kMetricName, labels.Get(kMetricName));
  };
  for (RowGroup& metric : infos.Grouped(target_and_metric))
    by_target[InfoEnrich::TargetOf(metric.key)].push_back(std::move(metric));
  by_target.erase(Labels());

  Matrix result = evaluation.NewBlock();
  std::map<Labels, std::vector<Era>> eras_by_target;
  for (const auto& [labels, cells] : input.rows) {
    if (AllAccept(info.names, labels)) {
      std::copy_n(cells, input.steps(), result.AddRow(labels));
      continue;
    }
    const Labels target = InfoEnrich::TargetOf(labels);
    std::vector<Era>& eras = eras_by_target[target];
    if (eras.empty()) eras = ErasOf(by_target[target], input.steps());
    std::map<Labels, double*> versions;
    for (const auto& [steps, newest, tied] : eras) {
      if (std::none_of(cells + steps.begin, cells + steps.end, IsPresent)) continue;
      if (tied[0] != nullptr) FailTiedInfos(*tied[0], *tied[1], evaluation.span());
      const std::optional<Labels> enriched = info.Enriched(labels, newest, evaluation.span());
      if (!enriched) continue;
      double*& row = versions[*enriched];
      if (row == nullptr) row = result.AddRow(*enriched);
      std::copy_n(cells + steps.begin, steps.size(), row + steps.begin);
    }
  }
  result.Normalize(evaluation.span());
  return result;
}

}  // namespace qe::promql::matrices
