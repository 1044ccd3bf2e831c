// Values that random databases should hold, beside the constants of the plans and their neighbours.
#pragma once

#include "prover/question.h"

#include "engine/types/value_text.h"

namespace qe::prover {

// Texts that match each LIKE pattern or just miss it, each text in the other letter case, and if
// the plans compute with dates, the ends of months.
std::vector<TypedValue> HintsFor(const Question& question);

}  // namespace qe::prover
