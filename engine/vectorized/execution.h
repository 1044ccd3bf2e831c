// What the pipelines and expressions of one run share.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/meter.h"
#include "engine/base/thread_pool.h"
#include "engine/physical/key_flow.h"
#include "engine/plan/model/profile.h"
#include "engine/storage/table.h"
#include "engine/vectorized/batch.h"
#include "engine/vectorized/threads.h"

namespace qe::vectorized {

class KeyFilter;
class KeptInputs;

struct PreparedSubplan {
  const PhysicalOperator* root;
  ColumnarBatch rows;  // Its result, if it is not correlated.
};

// What a Ref reads, by name.
using SharedRows = std::map<std::string, const PagedRows*>;

// A meter for each operator of the plan.
using Meters = std::map<const Operator*, Meter>;

struct Execution {
  const Tables& tables;
  ThreadPool& pool;
  VectorSettings settings;
  const std::map<const Subplan*, PreparedSubplan>& subplans;
  Profile* counts = nullptr;  // Counting needs the run to be on one thread.
  SharedRows shared;
  Meters* meters = nullptr;           // Null unless the run is timed.
  KeptInputs* kept_inputs = nullptr;  // Null except in the rounds of a recursion.
  std::map<ColumnId, Value> outer;    // Inside a correlated subplan.
  std::vector<PerWorker<Arena>> arenas{pool.size()};
  // The filters that the running joins have put on scans.
  std::vector<std::pair<KeyTarget, const KeyFilter*>> key_filters;

  Threads threads() const { return {&pool, settings}; }
  // Scans must not skip rows while counting, since the counts are of each operator's rows as the
  // plan defines them.
  bool may_skip_rows() const { return counts == nullptr; }
};

// Lets Refs read some rows under a name, for as long as this object lives.
class Sharing {
 public:
  Sharing(Execution& execution, const std::string& name, const PagedRows& rows)
      : entry_(execution.shared[name]), hidden_(std::exchange(entry_, &rows)) {}
  ~Sharing() { entry_ = hidden_; }
  Sharing(const Sharing&) = delete;
  Sharing& operator=(const Sharing&) = delete;

 private:
  const PagedRows*& entry_;
  const PagedRows* hidden_;
};

// Runs a subplan to its end. A scalar one raises if it has several rows.
ColumnarBatch RunSubplan(const Subplan& subplan, Execution& execution);

}  // namespace qe::vectorized
