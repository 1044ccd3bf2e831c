// Which rules the tests exercise, over all test files.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "tools/rules/rule_file.h"

namespace qe::alerting {

class Coverage {
 public:
  // `active` are the rules among the groups that fired, or recorded a sample.
  void Add(std::span<const RuleGroup> groups, const std::set<const Rule*>& active);

  // A note for each rule that no test made active, in the order of the files.
  std::vector<Note> Gaps() const;
  // As in "3 of 4 alerts fired, and 2 of 2 recording rules gave samples". Empty without rules.
  std::string Summary() const;

 private:
  struct Entry {
    Note gap;
    bool is_alert;
    bool is_covered = false;
  };

  // By the rule's real path and its offset there, since tests may reach a file by several paths.
  std::map<std::pair<std::string, size_t>, Entry> rules_;
};

}  // namespace qe::alerting
