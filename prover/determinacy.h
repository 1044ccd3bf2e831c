// qe-check's question: does SQL determine which rows a query gives?
#pragma once

#include "prover/question.h"

#include "engine/session/session.h"
#include "engine/verify/contract.h"

namespace qe::prover {

struct TieReport {
  enum class Kind : uint8_t { kDetermined, kOpen, kUnknown };

  Kind kind;
  Span span;
  std::string clause;
  std::string reason;       // Why it is determined or unknown.
  std::string tie_breaker;  // Unless it is determined.

  // If it is open: a few rows, and two answers that SQL allows for them.
  Tables tables;
  std::array<Rows, 2> answers;
  // Whether the tables' own rows have such a tie. Empty if they have no rows.
  std::optional<bool> is_hit;
};

// As qe-check prints it: determined, open or unknown.
std::string_view NameOf(TieReport::Kind kind);

// A report for each place where the query picks among rows. `session` runs it on its own rows.
std::vector<TieReport> CheckTies(Session& session, const Query& query, const Effort& effort);

// Open if one is, and determined if all are.
TieReport::Kind Overall(std::span<const TieReport> reports);

}  // namespace qe::prover
