// `d > current_date - 365` and `d > current_date - INTERVAL '1 year'` agree on most days. So that a
// verdict holds on all of them, the time becomes one more value for the search to choose.
#pragma once

#include "prover/question.h"

namespace qe::prover {

// Bind queries with this for now(), to leave the time open. No query names it by chance.
inline constexpr int64_t kOpenTime = 1'711'888'496'789'017;

// Makes the plans read the time from a table of their own, wherever they have kOpenTime.
void OpenTheClock(Question& question);

// Takes that table out of the counterexample, and sets its `now` instead.
void ReadTheClock(Counterexample& found);

}  // namespace qe::prover
