// Spares the joins in a recursion from reading their unchanging input in every round.
//
// `... UNION ALL SELECT n.id FROM r JOIN n ON n.parent = r.id` may take a round for each row of n.
// After a few rounds, n's rows are kept with a table of their keys. Each later round looks up its
// own keys, and joins with just the rows that they find, so it takes time for its own rows alone.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "engine/physical/physical_plan.h"
#include "engine/vectorized/batch.h"
#include "engine/vectorized/execution.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/rows_by_id.h"

namespace qe::vectorized {

// All rows here are laid out as those of JoinInputs are, with their keys after their columns.
class KeptInput {
 public:
  KeptInput(size_t side, PagedRows rows, const std::vector<KeyShape>& shapes,
            const Threads& threads);

  size_t side() const { return side_; }
  // The kept rows that may match one of the other input's, in their order.
  PagedRows Matching(const PagedRows& other) const;

 private:
  // In rising order.
  CountedVector<uint32_t> RowsMatching(const PagedRows& other) const;

  size_t side_;
  size_t key_count_;
  Threads threads_;
  std::vector<Representation> arrays_;
  bool has_failed_key_;
  HeldRows rows_;
  std::optional<KeyTable> keys_;
  std::optional<RowsById> by_key_;
};

// The inputs that are kept while one recursion runs.
class KeptInputs {
 public:
  // Make it before the first round.
  explicit KeptInputs(Execution& execution) : execution_(execution), outside_(execution.shared) {}

  // Call it for each run of the join. It is null while the join should run its inputs as usual.
  const KeptInput* For(const PhysicalOperator& join, const std::vector<KeyShape>& shapes,
                       absl::FunctionRef<PagedRows(size_t side)> collect);

 private:
  struct Entry {
    size_t runs = 0;
    bool is_decided = false;
    std::unique_ptr<KeptInput> kept;
  };

  bool IsUnchanging(const PhysicalOperator& op) const;

  Execution& execution_;
  SharedRows outside_;  // What Refs could read before the rounds began.
  std::map<const PhysicalOperator*, Entry> entries_;
};

}  // namespace qe::vectorized
