#include "fuzz/coverage.h"

#include <algorithm>

#include "fmt/core.h"

#include "engine/optimizer/rule_list.h"
#include "fuzz/features.h"
#include "fuzz/promql/features.h"
#include "fuzz/promql/generator.h"

namespace qe::fuzz {
namespace {

std::vector<std::string> RuleNames(Language language) {
  std::vector<std::string> names;
  for (const HostedRule& hosted : AllRules()) {
    if (std::ranges::count(hosted.languages, language) > 0) names.emplace_back(hosted.rule.name);
  }
  return names;
}

}  // namespace

void Coverage::Count(const GeneratedQuery& query, const Verdict& verdict) {
  ++lanes_[query.lane];
  for (const std::string_view rule : verdict.applications) ++rules_[std::string(rule)];
  for (const std::string& feature :
       language_ == Language::kSql ? FeaturesOf(verdict) : PromqlFeaturesOf(query.text, verdict))
    ++features_[feature];
  ++queries_;
  alternatives_ += verdict.alternatives;
  paths_ += verdict.paths;
  sampled_ += verdict.sampled ? 1 : 0;
  cut_short_ += verdict.gaps.size() > (verdict.sampled ? 1 : 0) ? 1 : 0;
  incomplete_core_ += query.is_core && !verdict.gaps.empty() ? 1 : 0;
}

void Coverage::Add(const Coverage& other) {
  for (const auto counts : {&Coverage::lanes_, &Coverage::rules_, &Coverage::features_}) {
    for (const auto& [name, count] : other.*counts) (this->*counts)[name] += count;
  }
  for (const auto total :
       {&Coverage::queries_, &Coverage::alternatives_, &Coverage::paths_, &Coverage::sampled_,
        &Coverage::cut_short_, &Coverage::incomplete_core_}) {
    this->*total += other.*total;
  }
}

std::array<Coverage::Section, 3> Coverage::Sections() const {
  const bool is_sql = language_ == Language::kSql;
  return {{{"lane", is_sql ? LaneNames() : PromqlLaneNames(), lanes_},
           {"rule", RuleNames(language_), rules_},
           {"feature", is_sql ? FeatureNames() : PromqlFeatureNames(), features_}}};
}

std::string Coverage::Report() const {
  constexpr size_t kWidth = 100;
  std::string text;
  for (const auto& [title, expected, counts] : Sections()) {
    std::string line = fmt::format("{}s:", title);
    for (const std::string& name : expected) {
      const std::string entry =
          fmt::format(" {}={}", name, counts.contains(name) ? counts.at(name) : 0);
      if (line.size() + entry.size() > kWidth) text += std::exchange(line, " ") + '\n';
      line += entry;
    }
    text += line + '\n';
  }
  return text + fmt::format("not verified in full: sampled={} cut-short={} in-core-lanes={}\n",
                            sampled_, cut_short_, incomplete_core_);
}

std::vector<std::string> Coverage::Shortfalls() const {
  std::vector<std::string> shortfalls;
  for (const auto& [title, expected, counts] : Sections()) {
    for (const std::string& name : expected) {
      if (!counts.contains(name))
        shortfalls.push_back(fmt::format("{} {} never came up", title, name));
    }
  }
  if (incomplete_core_ > 0) {
    shortfalls.push_back(
        fmt::format("{} queries of the core lanes were not verified in full", incomplete_core_));
  }
  return shortfalls;
}

}  // namespace qe::fuzz
