#include "tools/debug/rule_fuzzing.h"

#include <algorithm>
#include <filesystem>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/io/files/file.h"
#include "engine/optimizer/rule_list.h"
#include "tools/debug/seed_flags.h"
#include "tools/shared/optimizer_flags.h"
#include "tools/shared/stage_tool.h"

namespace qe::tools {
namespace {

// That of LeftJoinToInnerRule is goldens/rules/left_join_to_inner.sql.
std::string GoldenOf(std::string_view rule, Language language) {
  std::string path = "goldens/rules/";
  for (const char letter : rule.substr(0, rule.rfind("Rule"))) {
    if (letter >= 'A' && letter <= 'Z' && !path.ends_with('/')) path += '_';
    path += letter;
  }
  return Lowercase(path) + (language == Language::kSql ? ".sql" : ".promql");
}

}  // namespace

void RuleFuzzing::AddTo(CommandLine& command_line) {
  command_line.AddOption("--rule", "NAME", "Aim at one rule: mutate what it fires or declines on",
                         [this](const std::string& name) {
                           const absl::Status known = CheckOptions({.disabled_rules = {name}});
                           if (!known.ok()) throw UsageError{std::string(known.message())};
                           rule_ = name;
                         });
  command_line.AddOption("--from", "FILE",
                         "With --rule, a script to start from; default its golden",
                         [this](const std::string& path) { scripts_.push_back(path); });
  command_line.AddNumber("--attempts", "With --rule, how many queries to try; default 30000", 0,
                         UINT32_MAX, attempts_);
  command_line.AddFlag("--no-near-misses",
                       "With --rule, start from no query that was written for a guard",
                       lacks_near_misses_);
}

bool RuleFuzzing::has_stray_option() const {
  return !is_wanted() && (!scripts_.empty() || attempts_ != kUsualAttempts || lacks_near_misses_);
}

int RuleFuzzing::Run(Language language, uint64_t first_seed,
                     const OptimizerOptions& optimizer) const {
  if (std::ranges::count(ListRules(language), rule_) == 0)
    language = language == Language::kSql ? Language::kPromql : Language::kSql;
  fuzz::RuleSearch search({rule_, language, optimizer, first_seed, !lacks_near_misses_});
  std::vector<std::string> scripts = scripts_;
  const std::string golden = GoldenOf(rule_, language);
  if (scripts.empty() && std::filesystem::exists(golden)) scripts = {golden};
  if (scripts.empty())
    fmt::print(stderr, "qe-fuzz: note: there is no {} here, so only seeds start the search\n",
               golden);
  std::optional<fuzz::RuleSearch::Found> found;
  absl::Status failure;
  for (const std::string& path : scripts) {
    if (found) break;
    found = search.StartFrom(path, InputFile(path).ReadAll(),
                             [&](const absl::Status& status) { failure.Update(status); });
  }
  // A golden may pin a diagnostic, but in a script that was given it is likely a slip.
  if (!found && !scripts_.empty() && !failure.ok()) return ReportFailure("qe-fuzz", failure);
  if (!found) found = search.Run(attempts_);
  if (found) {
    fmt::print("mismatch in {}script, for qe-run --verify{}{}:\n{}\n", found->mismatch,
               SpellDialect(found->specimen.dialect), SpellOptimizerFlags(found->optimizer),
               found->specimen.Script());
  }
  const auto [attempts, fired, declined] = search.counts();
  fmt::print("attempts={} fired={} declined={} kept={} mismatches={}\n", attempts, fired, declined,
             search.pool_size(), found ? 1 : 0);
  if (found) return kMismatch;
  if (fired > 0) return kSuccess;
  fmt::print(stderr, "qe-fuzz: {} never fired; give a query on which it does with --from\n", rule_);
  return kFailure;
}

}  // namespace qe::tools
