#include "tools/rules/testing/coverage.h"

#include <filesystem>

#include "engine/base/text.h"

namespace qe::alerting {

void Coverage::Add(std::span<const RuleGroup> groups, const std::set<const Rule*>& active) {
  for (const RuleGroup& group : groups) {
    for (const Rule& rule : group.rules) {
      std::error_code unknown;
      const std::string path = std::filesystem::weakly_canonical(rule.node.file->name, unknown);
      const Note gap = rule.node.NoteOf("no test makes " + rule.Description() +
                                        (rule.is_alert ? " fire" : " give a sample"));
      Entry& entry =
          rules_.try_emplace({path, rule.node.begin}, Entry{gap, rule.is_alert}).first->second;
      entry.is_covered |= active.contains(&rule);
    }
  }
}

std::vector<Note> Coverage::Gaps() const {
  std::vector<Note> gaps;
  for (const auto& [place, entry] : rules_) {
    if (!entry.is_covered) gaps.push_back(entry.gap);
  }
  return gaps;
}

std::string Coverage::Summary() const {
  std::vector<std::string> parts;
  for (const bool of_alerts : {true, false}) {
    size_t all = 0;
    size_t covered = 0;
    for (const auto& [place, entry] : rules_) {
      all += entry.is_alert == of_alerts ? 1 : 0;
      covered += entry.is_alert == of_alerts && entry.is_covered ? 1 : 0;
    }
    if (all == 0) continue;
    parts.push_back(fmt::format("{} of {} {}", covered, all,
                                of_alerts ? "alerts fired" : "recording rules gave samples"));
  }
  return Joined(parts, ", and ");
}

}  // namespace qe::alerting
