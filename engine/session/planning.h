// The optimizer's stages for a query: as plans to run, and as text.
#pragma once

#include <string>

#include "absl/status/statusor.h"

#include "engine/optimizer/options.h"
#include "engine/session/query.h"

namespace qe {

struct PlanChoice {
  Stage stage = Stage::kBest;
  size_t alternative = 0;  // For Stage::kAlternative. 0 is the canonical plan.
};

// Fails on a rule or guard that does not exist.
absl::Status CheckOptions(const OptimizerOptions& options);

// An EXPLAIN comes back as it is: its query is optimized when it runs.
absl::StatusOr<Query> Optimize(const Query& query, PlanChoice choice = {},
                               const OptimizerOptions& options = {});

// The same, except that a plan past the bound stage is taken to be the best already.
absl::StatusOr<Query> PlanToRun(const Query& query, PlanChoice choice,
                                const OptimizerOptions& options);

// As Optimize, for a plan that will outlive its data: it also finds the plan's premises.
absl::StatusOr<Query> OptimizeToSave(const Query& query, PlanChoice choice,
                                     const OptimizerOptions& options);

// `query`, whose plans rest on declared facts alone and so hold for any data. Fails if its own plan
// rests on more.
absl::StatusOr<Query> ForAnyData(const Query& query);

struct AlternativeQueries {
  std::vector<Query> queries;
  bool complete;  // False if the memo holds more than extraction's caps allow.
};
absl::StatusOr<AlternativeQueries> ListAlternatives(const Query& query,
                                                    const OptimizerOptions& options = {});
// Lists the alternatives together with one set of premises, which serves for all of them.
absl::StatusOr<AlternativeQueries> ListAlternativesToSave(const Query& query,
                                                          const OptimizerOptions& options);

absl::StatusOr<std::string> MemoText(const Query& query, const OptimizerOptions& options = {});
absl::StatusOr<std::string> PhysicalText(const Query& query, const OptimizerOptions& options = {});
absl::StatusOr<std::string> ExplainText(const Query& query, const OptimizerOptions& options = {});

}  // namespace qe
