#include "fuzz/against/peer_tally.h"

#include "fmt/core.h"

namespace qe::fuzz {

void PeerTally::Count(const PeerFinding& finding) {
  ++by_agreement[static_cast<size_t>(finding.agreement)];
  Add({.queries = 1,
       .originals = finding.compared_original ? 1U : 0U,
       .plans = finding.plans,
       .statements = finding.statements});
}

void PeerTally::Add(const PeerTally& other) {
  for (size_t i = 0; i < by_agreement.size(); ++i) by_agreement[i] += other.by_agreement[i];
  queries += other.queries;
  originals += other.originals;
  plans += other.plans;
  statements += other.statements;
}

std::string PeerTally::Report() const {
  const auto line = [&](std::string_view name, size_t count) {
    const double share =
        100.0 * static_cast<double>(count) / static_cast<double>(std::max<size_t>(queries, 1));
    return fmt::format("  {:<28}{:>8} {:>5.1f}%\n", name, count, share);
  };
  const auto count = [&](Agreement agreement) {
    return by_agreement[static_cast<size_t>(agreement)];
  };
  std::string text;
  for (size_t i = 0; i < by_agreement.size(); ++i)
    text += line(kAgreementNames[i], by_agreement[i]);
  return text +
         line("compared", count(Agreement::kSameRows) + count(Agreement::kBothFail) +
                              count(Agreement::kDisagrees)) +
         line("compared as written, too", originals);
}

}  // namespace qe::fuzz
