#include "fuzz/against/causes.h"

#include <algorithm>

#include "fuzz/reduce/reducer.h"

namespace qe::fuzz {
namespace {

// Reducing is slow. Once this many failures have reduced to one cause, a further failure that the
// cause can explain is counted without being reduced.
constexpr size_t kReductionsPerCause = 10;

// A failure's kind starts with a word for the statement that failed, which is no part of the cause.
std::string ErrorOf(const Failure& failure) {
  return failure.kind.substr(failure.kind.find(' ') + 1);
}

}  // namespace

bool Cause::Explains(const std::string& other_error, const SqlFeatures& other_features) const {
  if (error != other_error) return false;
  // If only qe fails, the message is qe's own, and says nothing of the engine.
  if (!error.empty() && !features.contains(kErrorsFeature)) return true;
  // Every query has all of no features, so such a cause would hide every other.
  return features.empty() ? other_features.empty()
                          : std::ranges::includes(other_features, features);
}

Causes::Causes(PeerChecker& checker, OptimizerOptions options)
    : finder_({}, std::move(options), [](Session&) {}) {
  finder_.CompareWith(checker);
}

void Causes::Add(const Disagreement& disagreement) {
  const std::string file = fmt::format("<seed {}>", disagreement.seed);
  const auto find_mismatch = [&](const std::string& script) {
    std::optional<Failure> failure = finder_.Find(file, script);
    return failure && failure->is_mismatch && failure->query ? failure : std::nullopt;
  };
  const std::optional<Failure> failure = find_mismatch(disagreement.script);
  if (!failure) {
    return Merge({.error = "the failure did not happen again",
                  .example = disagreement,
                  .diagnostic = "the first run only, so the script is not reduced\n"});
  }
  for (Cause& cause : causes_) {
    if (cause.reduced < kReductionsPerCause ||
        !cause.Explains(ErrorOf(*failure), failure->features))
      continue;
    ++cause.count;
    return;
  }
  Disagreement example = disagreement;
  try {
    example.script = finder_.Reduced(*failure, file, disagreement.script).script;
  } catch (const NotReducible&) {
    example.script.insert(0, "-- This is not reduced, since formatting it hides the failure.\n");
  }
  const Failure reduced = find_mismatch(example.script).value_or(*failure);
  Merge({.error = ErrorOf(reduced),
         .features = reduced.features,
         .example = std::move(example),
         .diagnostic = reduced.diagnostic});
}

void Causes::Merge(Cause cause) {
  const auto absorb = [](Cause& into, const Cause& other) {
    into.count += other.count;
    into.reduced += other.reduced;
  };
  for (Cause& known : causes_) {
    if (!known.Explains(cause.error, cause.features)) continue;
    if (std::pair(cause.features.size(), cause.example.script.size()) <
        std::pair(known.features.size(), known.example.script.size()))
      std::swap(known, cause);
    return absorb(known, cause);
  }
  // The new cause may be the simpler form of some that were found before it.
  std::erase_if(causes_, [&](const Cause& known) {
    const bool is_explained = cause.Explains(known.error, known.features);
    if (is_explained) absorb(cause, known);
    return is_explained;
  });
  causes_.push_back(std::move(cause));
}

std::vector<Cause> Causes::Sorted() const {
  std::vector<Cause> sorted = causes_;
  std::ranges::stable_sort(sorted, std::greater(), &Cause::count);
  return sorted;
}

}  // namespace qe::fuzz
