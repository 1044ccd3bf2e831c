// What is wrong with a script, in a form that reducing can keep.
#pragma once

#include <functional>

#include "engine/session/session.h"
#include "engine/verify/verifier.h"
#include "fuzz/against/sql_features.h"
#include "fuzz/dialect.h"

namespace qe::fuzz {

class PeerChecker;

struct Failure {
  // Equal for failures of one kind: which check failed, and whether an error came or went.
  std::string kind;
  bool is_mismatch;            // False for an ordinary error.
  std::optional<Query> query;  // If the statement did bind.
  VerifyOptions options;       // With as few alternatives as show it.
  std::string diagnostic;      // If the statement did not bind, or a peer disagrees.
  SqlFeatures features;        // Of the statement that a peer disagrees on.
};

struct Reduction {
  std::string script;
  Dialect dialect;  // With only the settings that the failure needs.
};

// A PromQL query with its times spelled out, which by default are those of the newest sample.
std::string AtItsOwnTimes(const Query& query);

class FailureFinder {
 public:
  // `add_tables` gives a session the tables that a script may use without creating them.
  FailureFinder(Dialect dialect, OptimizerOptions options, std::function<void(Session&)> add_tables)
      : dialect_(dialect), options_(std::move(options)), add_tables_(std::move(add_tables)) {}

  // From now on, the only mismatch is a disagreement with that engine.
  void CompareWith(PeerChecker& peer) { peer_ = &peer; }

  // The script's first mismatch; or else its first statement that does not bind; or else its first
  // runtime error.
  std::optional<Failure> Find(const std::string& file, std::string_view script);

  // A small script with a failure of the same kind. It stands alone, if the statement did bind.
  Reduction Reduced(const Failure& failure, const std::string& file, std::string_view script);

  Verifier& verifier() { return verifier_; }
  // What the last Find covered, and what it left out.
  size_t checked_queries() const { return checked_queries_; }
  const std::vector<std::string>& gaps() const { return gaps_; }

 private:
  std::optional<Failure> FindWith(Session& session, const std::string& file,
                                  std::string_view script, std::span<const size_t> caps);
  std::optional<Failure> Check(const Query& query, std::span<const size_t> caps);

  Dialect dialect_;
  OptimizerOptions options_;
  std::function<void(Session&)> add_tables_;
  Verifier verifier_;
  PeerChecker* peer_ = nullptr;
  size_t checked_queries_ = 0;
  std::vector<std::string> gaps_;
};

}  // namespace qe::fuzz
