#include "tools/rules/backtest/comparison.h"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

namespace qe::alerting {
namespace {

// The firings of `all` that `others` lacks, whenever they became pending.
std::vector<Firing> FiringsOnlyIn(std::vector<Firing> all, std::vector<Firing> others) {
  const auto key = [](const Firing& one) {
    return std::tie(one.from, one.alert, one.labels, one.until);
  };
  std::ranges::sort(all, {}, key);
  std::ranges::sort(others, {}, key);
  std::vector<Firing> rest;
  std::ranges::set_difference(all, others, std::back_inserter(rest), {}, key, key);
  return rest;
}

bool EndsBefore(const Firing& one, const Firing& other) {
  return one.until && *one.until <= other.pending_since;
}

}  // namespace

std::vector<FiringChange> CompareFirings(const std::vector<Firing>& before,
                                         const std::vector<Firing>& after) {
  std::map<std::pair<std::string, Labels>, std::deque<Firing>> unpaired;
  for (const Firing& old : FiringsOnlyIn(before, after))
    unpaired[{old.alert, old.labels}].push_back(old);
  std::vector<FiringChange> changes;
  for (const Firing& firing : FiringsOnlyIn(after, before)) {
    std::deque<Firing>& old = unpaired[{firing.alert, firing.labels}];
    for (; !old.empty() && EndsBefore(old.front(), firing); old.pop_front())
      changes.push_back({old.front(), std::nullopt});
    changes.push_back({std::nullopt, firing});
    if (old.empty() || EndsBefore(firing, old.front())) continue;
    changes.back().before = old.front();
    old.pop_front();
  }
  for (const auto& [series, lost] : unpaired) {
    for (const Firing& old : lost) changes.push_back({old, std::nullopt});
  }
  std::ranges::stable_sort(changes, {}, &FiringChange::either);
  return changes;
}

}  // namespace qe::alerting
