// The oracle: the definition of what a plan means. It is row at a time and uses nested loops,
// so that it can be checked by reading. It relies on no derived property but an operator's columns.
#pragma once

#include <span>
#include <vector>

#include "engine/plan/model/operator.h"
#include "engine/storage/table.h"

namespace qe {

// A row's values, in the order of its operator's columns.
using Row = std::vector<Value>;

// Sees what each operator does. It may throw to end the run.
class Observer {
 public:
  virtual ~Observer() = default;
  // About this many rows or pairs were handled.
  virtual void Worked(size_t steps) = 0;
  // Reports the rows of one run of `op`, or as many of them as were asked for.
  virtual void Emitted(const Operator& op, std::span<const Row> rows) = 0;
  // The operator, or one below it, raised a runtime error.
  virtual void Raised(const Operator& op) = 0;
};

ColumnarBatch Interpret(const Operator& root, const Tables& tables, Observer* observer = nullptr);

}  // namespace qe
