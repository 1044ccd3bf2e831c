// The differential verifier. It runs the bound plan, the rewritten plan, every alternative and the
// best plan, each on four paths: the oracle, the vectorized engine, that engine under stress, and
// that engine spilling. Under stress it has three threads, tiny morsels and colliding hashes, and
// some fast paths are forced. To spill, it is under stress too, and every operator sends all its
// rows to disk. PromQL does not spill, and so has three paths.
//
// One plan's paths must agree exactly. Its answer must meet the bound plan's Contract, and it must
// fail exactly if the bound plan does. A PromQL range query must also equal its instant queries.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/accountant.h"
#include "engine/base/thread_pool.h"
#include "engine/base/watch.h"
#include "engine/optimizer/memo/extraction.h"
#include "engine/optimizer/options.h"
#include "engine/vectorized/executor.h"
#include "engine/verify/mismatch.h"

namespace qe {

struct VerifyOptions {
  static constexpr size_t kDefaultAlternatives = 4096;

  OptimizerOptions optimizer;
  // The most alternatives to run. If the memo has more, this many are sampled.
  size_t alternatives = kDefaultAlternatives;
  // The most rows and pairs that the oracle may handle, over all plans.
  uint64_t oracle_steps = 20'000'000;
  bool runs_only_oracle = false;      // That is enough to show a wrong rule.
  FastPathLog* fast_paths = nullptr;  // If given, it hears which ones ran.
};

struct Verdict {
  std::optional<Mismatch> mismatch;  // The first.
  // What was left out. The query is verified only if there is nothing here, and no mismatch.
  std::vector<std::string> gaps;
  bool sampled = false;  // Whether one of the gaps is that the alternatives were only sampled.

  std::vector<OperatorPtr> plans;  // Those that ran on every path.
  size_t alternatives = 0;
  size_t paths = 0;
  size_t refusals = 0;  // Plans that the vectorized engine, alone, rightly refused.
  std::vector<std::string_view> applications;  // The rule of each application.
  // If the bound plan ran, one of these two holds its outcome.
  std::optional<Rows> answer;
  std::optional<std::string> error;

  // Says in one line what was covered.
  std::string Summary() const;
};

class Verifier {
 public:
  using Executor = decltype(&ExecuteVectorized);

  explicit Verifier(Executor execute = ExecuteVectorized) : execute_(execute) {}

  // One plan, on the oracle and on one other path. `threads` is 1 or 3. Throws a `limit` error if
  // the oracle would take too long.
  std::optional<Mismatch> CompareEngines(const OperatorPtr& plan, const Tables& tables,
                                         size_t threads, VectorSettings settings);

  Verdict Verify(const OperatorPtr& bound, const Tables& tables, const VerifyOptions& options);

 private:
  class Run;

  std::optional<Mismatch> CompareWith(const Outcome& oracle, const PhysicalOperator& plan,
                                      const Tables& tables, ThreadPool& pool,
                                      VectorSettings settings);

  // Pages need an accountant to spill through. Within a statement, the session's is used.
  WatchedWork Watch() { return {unlimited_, never_cancelled_, accountant_.get()}; }

  Executor execute_;
  Budget unlimited_{.memory = std::nullopt};
  std::atomic<bool> never_cancelled_ = false;
  std::shared_ptr<Accountant> accountant_ = std::make_shared<Accountant>(unlimited_);
  ThreadPool one_thread_{1};
  ThreadPool three_threads_{3, ThreadPool::Dealing::kInTurn};
  ThreadPool three_simulated_{3, ThreadPool::Dealing::kSimulated};
};

}  // namespace qe
