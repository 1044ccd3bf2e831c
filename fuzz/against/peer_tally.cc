#include "fuzz/against/peer_tally.h"

#include "fmt/core.h"

namespace qe::fuzz {
namespace {

size_t CountCompared(const PeerTally::ByAgreement& counts) {
  using enum Agreement;
  return counts[static_cast<size_t>(kSameRows)] + counts[static_cast<size_t>(kBothFail)] +
         counts[static_cast<size_t>(kDisagrees)];
}

}  // namespace

void PeerTally::Count(const PeerFinding& finding) {
  ++queries_by_agreement[static_cast<size_t>(finding.agreement)];
  for (const Agreement agreement : finding.statements)
    ++statements_by_agreement[static_cast<size_t>(agreement)];
  Add({.queries = 1,
       .originals = finding.compared_original ? 1U : 0U,
       .plans = finding.plans,
       .statements = finding.statements.size()});
}

void PeerTally::Add(const PeerTally& other) {
  for (size_t i = 0; i < kAgreementNames.size(); ++i) {
    queries_by_agreement[i] += other.queries_by_agreement[i];
    statements_by_agreement[i] += other.statements_by_agreement[i];
  }
  queries += other.queries;
  originals += other.originals;
  plans += other.plans;
  statements += other.statements;
}

size_t PeerTally::compared() const { return CountCompared(queries_by_agreement); }

std::string PeerTally::Report() const {
  const auto share = [](size_t count, size_t all) {
    return fmt::format(
        "{:>8} {:>5.1f}%", count,
        100.0 * static_cast<double>(count) / static_cast<double>(std::max<size_t>(all, 1)));
  };
  const auto line = [&](std::string_view name, size_t of_queries, size_t of_statements) {
    return fmt::format("  {:<28}{} {}\n", name, share(of_queries, queries),
                       share(of_statements, statements));
  };
  std::string text = fmt::format("{:>45} {:>15}\n", "queries", "statements sent");
  for (size_t i = 0; i < kAgreementNames.size(); ++i)
    text += line(kAgreementNames[i], queries_by_agreement[i], statements_by_agreement[i]);
  return text +
         line("compared", CountCompared(queries_by_agreement),
              CountCompared(statements_by_agreement)) +
         line("compared as written, too", originals, originals);
}

std::vector<std::string> PeerTally::Shortfalls(size_t least_compared,
                                               size_t least_as_written) const {
  std::vector<std::string> lines;
  const auto require = [&](size_t count, size_t percent, std::string_view what) {
    if (100 * count < percent * std::max<size_t>(queries, 1))
      lines.push_back(fmt::format("only {} of {} queries were {}, which is under {}%", count,
                                  queries, what, percent));
  };
  require(compared(), least_compared, "compared");
  require(originals, least_as_written, "compared as written");
  return lines;
}

}  // namespace qe::fuzz
