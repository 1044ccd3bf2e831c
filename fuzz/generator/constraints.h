// Declares keys, foreign keys, checks and defaults on random tables.
#pragma once

#include <span>

#include "fuzz/generator/tables.h"

namespace qe::fuzz {

// Changes or drops the rows that would break a new constraint. A column that has a NULL keeps one.
void DeclareConstraints(Entropy& entropy, std::span<RandomTable> tables);

}  // namespace qe::fuzz
