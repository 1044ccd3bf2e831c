// Puts a generated case through every check.
#pragma once

#include "engine/session/session.h"
#include "fuzz/coverage.h"

namespace qe::fuzz {

class PeerChecker;
struct PeerTally;

inline constexpr size_t kCoreAlternatives = 32768;
// Time is better spent on more queries than on all of a large memo.
inline constexpr size_t kSampledAlternatives = 12;
inline constexpr size_t kLargeAlternatives = 1;

struct Finding {
  std::string summary;  // The verifier's, for the query and for each of its parts.
  std::optional<std::string> mismatch;
};

// What is wrong, if the query's plan text does not read back as the same plan,
// with the same answer.
std::optional<std::string> CheckReadsBack(Session& session, const Query& query);

// The same, if a PromQL statement that parses gives another tree once it is formatted.
std::optional<std::string> CheckPromqlFormatting(std::string_view statement);

class Checker {
 public:
  // Creates the tables. `verifier` must outlive this.
  Checker(const GeneratedCase& generated, Verifier& verifier, OptimizerOptions options);

  // Beyond the verifier's checks: the query binds, its plans read back, and its parts add up. A
  // PromQL query must also survive formatting.
  Finding Check(const GeneratedQuery& query, Coverage& coverage);
  // Compares another engine with the oracle, in place of the checks above.
  Finding Check(const GeneratedQuery& query, PeerChecker& peer, PeerTally& tally);

 private:
  void SetUp(const GeneratedQuery& query);
  Verdict Verify(const std::string& text, Breadth breadth, FastPathLog* fast_paths);

  Language language_;
  Session session_;
  absl::Status tables_made_;
  Verifier& verifier_;
  OptimizerOptions options_;
};

}  // namespace qe::fuzz
