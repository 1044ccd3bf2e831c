// Takes the rows that an operator makes partition by partition, and passes them on in order of
// position. If nothing above could tell, it passes them on as they come.
#pragma once

#include <vector>

#include "engine/vectorized/held/merge.h"

namespace qe::vectorized {

class OrderRestorer {
 public:
  // An operator that may yet fail must say `holds_back`, so that no row leaves before Finish.
  OrderRestorer(const PhysicalOperator& op, bool holds_back, Pipeline& pipeline, Consumer emit);
  OrderRestorer(const OrderRestorer&) = delete;
  OrderRestorer& operator=(const OrderRestorer&) = delete;

  bool restores() const { return restores_; }
  // The pipeline that the partitions must be morsels of.
  Pipeline& pipeline() { return restores_ ? own_ : above_; }
  // The batch has the operator's live columns and kPosition, which does not fall within it. Rows
  // with the same position must come from one morsel, and stay in the order of their arrival.
  void Add(Batch& batch);
  // Passes on the rows up to and including that position.
  void Finish(int64_t last_position = INT64_MAX) &&;

 private:
  struct Worker {
    PageWriter writer;
    int64_t last_position = 0;
    std::vector<Pages> runs;
  };

  const PhysicalOperator& op_;
  bool restores_;
  Pipeline& above_;
  Pipeline own_;
  Consumer emit_;
  ArrayOrder order_;
  PageLayout layout_;
  std::vector<PerWorker<Worker>> workers_;
};

}  // namespace qe::vectorized
