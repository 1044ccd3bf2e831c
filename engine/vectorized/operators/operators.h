// Each operator is a function that pushes its rows to `emit`, as a part of `pipeline`.
#pragma once

#include "engine/physical/physical_plan.h"
#include "engine/vectorized/pipeline.h"

namespace qe::vectorized {

class ScanFilter;

// Runs `op` by calling the function below that implements its method.
void Stream(const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);

void Stream(const physical::Scan& scan, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit);
void StreamScan(const PhysicalOperator& op, const ScanFilter& filter, Pipeline& pipeline,
                Consumer emit);
void Stream(const Values& values, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);
void Stream(const GenerateSeries& series, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit);
void Stream(const Ref& ref, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);
void Stream(const With& with, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);
void Stream(const SetOp& set, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);
void Stream(const Recursive& recursive, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit);
void Stream(const Lateral& lateral, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);
void Stream(const Unnest& unnest, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);
void Stream(const Filter& filter, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);
void Stream(const Project& project, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);
void Stream(const physical::HashJoin& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit);
void Stream(const physical::SemiJoin& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit);
void Stream(const physical::NullAwareHashJoin& method, const PhysicalOperator& op,
            Pipeline& pipeline, Consumer emit);
void Stream(const Window& window, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit);
void Stream(const physical::HashAggregate& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit);
void Stream(const physical::Sort& sort, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit);
void Stream(const physical::Limit& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit);

}  // namespace qe::vectorized
