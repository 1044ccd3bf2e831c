// What the checked queries have exercised. Features are read off the plans that really ran, not
// taken on the generator's word.
#pragma once

#include <map>
#include <string>

#include "engine/verify/verifier.h"
#include "fuzz/generator/generator.h"

namespace qe::fuzz {

class Coverage {
 public:
  explicit Coverage(Language language = Language::kSql) : language_(language) {}

  void Count(const GeneratedQuery& query, const Verdict& verdict);
  void CountFeature(std::string_view feature) { ++features_[std::string(feature)]; }
  void CountFastPaths(const FastPathLog& log);
  void Add(const Coverage& other);

  // A paragraph each for lanes, rules and features, and a line on what was not run in full.
  std::string Report() const;
  // Lanes, rules and features that never came up, and core queries that were not run in full.
  std::vector<std::string> Shortfalls() const;

  size_t queries() const { return queries_; }
  size_t alternatives() const { return alternatives_; }
  size_t paths() const { return paths_; }

 private:
  using Counts = std::map<std::string, size_t>;
  struct Section {
    std::string_view title;
    std::vector<std::string> expected;
    const Counts& counts;
  };

  std::vector<Section> Sections() const;

  Language language_;
  Counts lanes_;       // Queries.
  Counts rules_;       // Applications.
  Counts features_;    // Queries.
  Counts fast_paths_;  // Queries.
  size_t queries_ = 0;
  size_t alternatives_ = 0;
  size_t paths_ = 0;
  size_t sampled_ = 0;
  size_t cut_short_ = 0;
  size_t incomplete_core_ = 0;
};

}  // namespace qe::fuzz
