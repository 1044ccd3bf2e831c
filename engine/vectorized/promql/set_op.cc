#include <algorithm>
#include <iterator>

#include "absl/container/flat_hash_map.h"

#include "engine/vectorized/promql/coverage.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {

Matrix Run(const VectorSetOp& op, const Evaluation& evaluation) {
  Matrix left = evaluation.Input(0);
  Matrix right = evaluation.Input(1);
  const bool is_or = op.kind == VectorSetOp::Kind::kOr;
  const Matrix& keys = is_or ? left : right;
  Matrix& thinned = is_or ? right : left;

  absl::flat_hash_map<Labels, size_t> indexes;
  std::vector<RowList> members(1);  // The first is for keys that are not there.
  for (const SeriesRow& row : keys.rows) {
    const size_t index =
        indexes.try_emplace(op.matching.KeyOf(row.labels), members.size()).first->second;
    if (index == members.size()) members.emplace_back();
    members[index].push_back(&row);
  }
  std::vector<Coverage> coverages(members.size());
  evaluation.ForEach(members.size(), evaluation.steps(), [&](size_t index, size_t) {
    coverages[index] = Coverage(std::move(members[index]));
  });

  const uint8_t kept = op.kind == VectorSetOp::Kind::kAnd ? 1 : 0;
  evaluation.ForEach(thinned.rows.size(), evaluation.steps(), [&](size_t index, size_t) {
    const auto& [labels, steps, cells] = thinned.rows[index];
    const auto found = indexes.find(op.matching.KeyOf(labels));
    const Presence presence = coverages[found == indexes.end() ? 0 : found->second].Over(steps);
    for (size_t i = 0; i < presence.size(); ++i)
      cells[i] = presence[i] == kept ? cells[i] : NoSample();
  });
  if (is_or) {
    std::ranges::move(right.rows, std::back_inserter(left.rows));
    left.Retain(std::move(right));
  }
  left.Normalize(evaluation.span());
  return left;
}

}  // namespace qe::promql::matrices
