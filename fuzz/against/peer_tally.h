// How many queries another engine really answered, and what became of the others.
#pragma once

#include "fuzz/against/peer_checker.h"

namespace qe::fuzz {

struct PeerTally {
  using ByAgreement = std::array<size_t, kAgreementNames.size()>;

  ByAgreement queries_by_agreement{};
  // A query's verdict hides those of its statements that compared nothing.
  ByAgreement statements_by_agreement{};
  size_t queries = 0;
  size_t originals = 0;
  size_t plans = 0;
  size_t statements = 0;

  void Count(const PeerFinding& finding);
  void Add(const PeerTally& other);
  size_t compared() const;  // Of the queries.
  std::string Report() const;
  // A line for each share of the queries that is below its floor. The floors are in percent.
  std::vector<std::string> Shortfalls(size_t least_compared, size_t least_as_written) const;
};

}  // namespace qe::fuzz
