// All that one PromQL seed stands for: flags, series, and a query down each lane.
#pragma once

#include "fuzz/generator/generator.h"

namespace qe::fuzz {

// Rises with every change that gives a seed another meaning.
inline constexpr int kPromqlGeneratorVersion = 4;

// `turn` picks the function of each lane that goes through a list of them.
GeneratedCase GeneratePromql(Entropy& entropy, uint64_t turn);

std::vector<std::string> PromqlLaneNames();

}  // namespace qe::fuzz
