// A search for a fault in one rule, by someone who does not know what the fault is.
//
// It keeps a pool of specimens on which the rule fires or declines. They come from given scripts,
// such as the rule's golden, and from the generator's seeds. Again and again it mutates one. If the
// rule fires on the mutant, that is verified on several sets of rows. A mutant joins the pool if
// its plan has a trait that the rule has not yet met with the same outcome: say, a LEFT JOIN that
// can fail, under a Filter, on which the rule fired.
#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "engine/verify/verifier.h"
#include "fuzz/aimed/specimen.h"

namespace qe::fuzz {

class RuleSearch {
 public:
  struct Settings {
    std::string rule;
    Language language = Language::kSql;
    OptimizerOptions optimizer;
    uint64_t first_seed = 0;  // Of the generator, and of the mutations.
    // If false, the hazard lane and each given query on which a guard declines are left out. The
    // search must then find every near miss by itself.
    bool takes_near_misses = true;
  };
  struct Found {
    Specimen specimen;
    OptimizerOptions optimizer;
    std::string mismatch;
  };
  struct Counts {
    size_t attempts = 0;
    size_t fired = 0;     // Specimens that were verified.
    size_t declined = 0;  // By a guard or a policy.
  };

  explicit RuleSearch(Settings settings)
      : settings_(std::move(settings)),
        entropy_(settings_.first_seed),
        seed_(settings_.first_seed) {}

  // Tries the script's queries. A statement that does not bind is reported, and passed over.
  std::optional<Found> StartFrom(const std::string& file, std::string_view script,
                                 absl::FunctionRef<void(const absl::Status&)> on_failure);
  std::optional<Found> Run(size_t attempts);

  const Counts& counts() const { return counts_; }
  size_t pool_size() const { return pool_.size(); }

 private:
  OptimizerOptions OptionsFor(const Specimen& specimen) const;
  bool IsNearMiss(const Specimen& specimen) const;
  void DrawSeed();
  Specimen Mutant();
  std::optional<Found> Try(Specimen specimen);
  std::optional<Found> Verify(const Specimen& specimen, const Specimen::Bound& bound);

  Settings settings_;
  Entropy entropy_;
  uint64_t seed_;                // The next to draw.
  std::vector<Specimen> drawn_;  // Queries of the last seed that are yet to be tried.
  std::vector<Specimen> pool_;
  std::unordered_set<uint64_t> traits_met_;
  Verifier verifier_;
  Counts counts_;
};

}  // namespace qe::fuzz
