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

std::string WayName(std::string_view fast_path, bool taken) {
  return Cat({taken ? "" : "no-", fast_path});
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
  incomplete_core_ += query.breadth == Breadth::kCore && !verdict.gaps.empty() ? 1 : 0;
}

void Coverage::CountFastPaths(const FastPathLog& log) {
  for (const auto& [path, name] : kFastPaths) {
    for (const bool taken : {true, false}) {
      if (log.Has(path, taken)) ++fast_paths_[WayName(name, taken)];
    }
  }
}

void Coverage::Add(const Coverage& other) {
  for (const auto counts :
       {&Coverage::lanes_, &Coverage::rules_, &Coverage::features_, &Coverage::fast_paths_}) {
    for (const auto& [name, count] : other.*counts) (this->*counts)[name] += count;
  }
  for (const auto total :
       {&Coverage::queries_, &Coverage::alternatives_, &Coverage::paths_, &Coverage::sampled_,
        &Coverage::cut_short_, &Coverage::incomplete_core_}) {
    this->*total += other.*total;
  }
}

std::vector<Coverage::Section> Coverage::Sections() const {
  if (language_ == Language::kPromql) {
    return {{"lane", PromqlLaneNames(), lanes_},
            {"rule", RuleNames(language_), rules_},
            {"feature", PromqlFeatureNames(), features_}};
  }
  std::vector<std::string> ways;
  for (const auto& [path, name] : kFastPaths)
    ways.insert(ways.end(), {WayName(name, true), WayName(name, false)});
  return {{"lane", LaneNames(), lanes_},
          {"rule", RuleNames(language_), rules_},
          {"feature", FeatureNames(), features_},
          {"fast path", ways, fast_paths_}};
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
