// Which rows of a binary operator's two sides meet. Rows are paired once, by their labels, and a
// pair has a result at the steps where both have a sample. A fill value is one more row, which has
// samples only where a row lacks a partner.
#pragma once

#include <deque>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "engine/vectorized/promql/coverage.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {

struct RowPair {
  const SeriesRow* many;
  const SeriesRow* one;
  StepRange steps;       // Those that both rows cover.
  size_t key;            // The same for the pairs of one match key.
  bool may_reuse_cells;  // No other pair reads the row of the "many" side.
  Labels labels;         // Of the result.

  bool Has(size_t step) const { return IsPresent((*many)[step]) && IsPresent((*one)[step]); }
};

// The pairs point into the two matrices and into this object.
class Pairing {
 public:
  Pairing(const BinaryOp& op, const Evaluation& evaluation, Matrix& many, const Matrix& one)
      : op_(op), evaluation_(evaluation), many_(many), one_(one) {}

  // The pairs come in the order of the "many" side, and then of the series that only a fill value
  // meets. Throws if the match is ambiguous.
  std::vector<RowPair> Pairs();

 private:
  struct Key {
    Labels labels;
    RowList many;
    RowList one;                // In the order of their first steps.
    std::vector<size_t> reach;  // For each of those, the latest end of it and the ones before.
  };

  // Returns the index of each row's key.
  std::vector<size_t> AddKeys(const Matrix& matrix, RowList Key::* side);
  void AddPairs(const SeriesRow& row, size_t key, std::vector<RowPair>& pairs) const;
  const SeriesRow* FillerFor(const SeriesRow& row, const Labels& key, const Presence& has_partner,
                             double value);
  void CheckOneSide() const;
  void CheckMatchedOnce(std::span<const RowPair> pairs) const;

  const BinaryOp& op_;
  const Evaluation& evaluation_;
  Matrix& many_;
  const Matrix& one_;
  std::vector<Key> keys_;
  absl::flat_hash_map<Labels, size_t> indexes_;
  std::deque<SeriesRow> fillers_;
};

}  // namespace qe::promql::matrices
