// Asks another engine a query as it was written, and some of its plans as SQL, and holds the
// answers to the oracle's.
#pragma once

#include <array>
#include <map>

#include "engine/optimizer/options.h"
#include "engine/session/query.h"
#include "fuzz/against/peer.h"

namespace qe::fuzz {

// How the peer's answer to one statement compares. A query gets the best agreement among its
// statements, unless one of them disagrees.
enum class Agreement : uint8_t {
  kSameRows,
  kBothFail,
  // These compare nothing.
  kRoundsOtherwise,
  kOnlyPeerFails,
  kOnlyQeFails,
  kPeerLacksFeature,
  kCannotBeWritten,
  kLeftOut,
  kOpenAnswer,

  kDisagrees,
};

inline constexpr auto kAgreementNames = std::to_array<std::string_view>(
    {"same rows", "both fail", "rounds otherwise", "only the peer fails", "only qe fails",
     "the peer lacks a feature", "cannot be written", "left out", "SQL leaves the answer open",
     "disagrees"});

struct PeerFinding {
  Agreement agreement = Agreement::kOpenAnswer;
  bool compared_original = false;
  size_t plans = 0;  // How many plans were sent to the peer.
  std::vector<Agreement> statements;
  std::string summary;  // A line for each statement.
  // These three are set only if the peer disagrees.
  std::string mismatch;
  std::string kind;      // Equal for disagreements that are alike.
  SqlFeatures features;  // Of the statement that it disagrees on.
};

class PeerChecker {
 public:
  // The peer is not asked about the features in `left_out`, nor those that it names itself.
  PeerChecker(Peer& peer, OptimizerOptions options, const LeftOut& left_out = {});

  PeerFinding Check(const Query& query);

 private:
  class Run;

  // Returns why not, if the peer cannot have one of the tables.
  std::optional<std::string> Load(const Tables& tables);

  Peer& peer_;
  OptimizerOptions options_;
  LeftOut left_out_;
  std::map<std::string, std::vector<std::string>> loaded_;  // The statements that made each table.
};

}  // namespace qe::fuzz
