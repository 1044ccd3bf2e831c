#include "absl/container/flat_hash_map.h"

#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {

Matrix Run(const VectorSetOp& op, const Evaluation& evaluation) {
  Matrix left = evaluation.Input(0);
  Matrix right = evaluation.Input(1);
  const bool is_or = op.kind == VectorSetOp::Kind::kOr;
  const Matrix& keys = is_or ? left : right;
  Matrix& thinned = is_or ? right : left;

  absl::flat_hash_map<Labels, size_t> indexes;
  std::vector<std::vector<const SeriesRow*>> members(
      1);  // The first is for keys that are not there.
  for (const SeriesRow& row : keys.rows) {
    const size_t index =
        indexes.try_emplace(op.matching.KeyOf(row.labels), members.size()).first->second;
    if (index == members.size()) members.emplace_back();
    members[index].push_back(&row);
  }
  std::vector<Presence> presences(members.size());
  evaluation.ForEach(members.size(), keys.steps(), [&](size_t index, size_t) {
    presences[index] = keys.PresenceOf(members[index]);
  });
  const uint8_t kept = op.kind == VectorSetOp::Kind::kAnd ? 1 : 0;
  evaluation.ForEach(thinned.rows.size(), keys.steps(), [&](size_t index, size_t) {
    const auto& [labels, cells] = thinned.rows[index];
    const auto found = indexes.find(op.matching.KeyOf(labels));
    const Presence& presence = presences[found == indexes.end() ? 0 : found->second];
    for (size_t step = 0; step < presence.size(); ++step)
      cells[step] = presence[step] == kept ? cells[step] : NoSample();
  });
  if (is_or) {
    std::ranges::move(right.rows, std::back_inserter(left.rows));
    left.Retain(std::move(right));
  }
  left.Normalize(evaluation.span());
  return left;
}

}  // namespace qe::promql::matrices
