// Finds among the right rows of one key those that may pass a join's bounds, or one of its arms.
//
// An index may find too many rows, since the join tests each pair again, but never too few. It
// works on the join's searched values: for each side, the operands of the bounds or the keys of the
// arms, in order. See optimizer/analysis/join_search.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/base/buffer.h"
#include "engine/optimizer/analysis/join_search.h"
#include "engine/vectorized/key_packer.h"
#include "engine/vectorized/rows_by_id.h"
#include "engine/vectorized/threads.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// The right rows. All that this points to must outlive the index.
struct IndexedRows {
  std::vector<Vector> values;
  std::span<const KeyShape> shapes;  // Of the values, wide enough for the left ones too.
  std::span<const uint32_t> key_of_row;
  const RowsById& by_key;
};

// Threads may use it at once.
class JoinIndex {
 public:
  // A batch of left rows, as the index has prepared them: a few words for each.
  using Probes = const int64_t*;

  virtual ~JoinIndex() = default;

  virtual Probes Prepare(std::span<const Vector> values, size_t rows, Arena& arena) const = 0;
  // Appends to `found` the candidates of one left row that has that key, each once and in no
  // particular order. It may stop once `found` has `most` rows.
  virtual void Find(Probes probes, size_t row, uint32_t key, size_t most,
                    CountedVector<uint32_t>& found) const = 0;
};

std::unique_ptr<JoinIndex> MakeRangeIndex(std::span<const JoinBound> bounds,
                                          const IndexedRows& rows, const Threads& threads);
std::unique_ptr<JoinIndex> MakeArmIndex(std::span<const JoinKeys> arms, const IndexedRows& rows,
                                        const Threads& threads);

}  // namespace qe::vectorized
