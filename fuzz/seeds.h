// The generator of each language.
#pragma once

#include "fuzz/promql/generator.h"

namespace qe::fuzz {

inline int GeneratorVersion(Language language) {
  return language == Language::kSql ? kGeneratorVersion : kPromqlGeneratorVersion;
}

inline GeneratedCase GenerateSeed(Language language, uint64_t seed) {
  Entropy entropy(seed);
  return language == Language::kSql ? Generate(entropy, seed) : GeneratePromql(entropy, seed);
}

}  // namespace qe::fuzz
