// The optimizer's account of itself.
#pragma once

#include "absl/status/statusor.h"

#include "engine/optimizer/options.h"
#include "engine/session/query.h"

namespace qe {

struct ExplainOptions {
  enum class Format : uint8_t { kText, kJson };

  Format format = Format::kText;
  // Runs the chosen plan, and reports each operator's rows. It takes one thread, as under a LIMIT
  // the counts would otherwise depend on timing.
  bool analyze = false;
  // Also runs it as a query would run, on `threads`, and reports each operator's time and memory.
  bool timing = false;
  size_t threads = 0;  // 0 is one for each core.
};

absl::StatusOr<std::string> ExplainReport(const Query& query, const OptimizerOptions& options,
                                          ExplainOptions how);

// Each rule application, numbered, as a diff.
absl::StatusOr<std::string> TraceText(const Query& query, const OptimizerOptions& options = {});

// Where the rule fired, and each guard or policy that declined, with its place.
absl::StatusOr<std::string> WhyNotText(const Query& query, const std::string& rule,
                                       const OptimizerOptions& options = {});

}  // namespace qe
