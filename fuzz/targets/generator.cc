#include "fuzz/checker.h"
#include "fuzz/targets/targets.h"

namespace qe::fuzz {

// One query an input, so that a changed byte changes one thing.
std::optional<std::string> FuzzGenerator(std::string_view bytes) {
  Entropy entropy(std::span(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()));
  const GeneratedCase generated = GenerateOne(entropy);
  Verifier verifier;
  Coverage coverage;
  const Finding finding = Checker(generated, verifier, {.exploration_budget = 300})
                              .Check(generated.queries[0], coverage);
  if (!finding.mismatch) return std::nullopt;
  return *finding.mismatch + generated.tables + generated.queries[0].Script();
}

}  // namespace qe::fuzz
