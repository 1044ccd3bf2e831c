#include "tools/debug/case_tool.h"

#include "engine/io/files/file.h"
#include "engine/session/status.h"
#include "fuzz/checker.h"
#include "fuzz/seeds.h"
#include "tools/shared/optimizer_flags.h"
#include "tools/shared/stage_tool.h"

namespace qe::tools {
namespace {

fuzz::GeneratedCase Generated(Language language, uint64_t seed, size_t only) {
  fuzz::GeneratedCase generated = fuzz::GenerateSeed(language, seed);
  if (only < generated.queries.size()) generated.queries = {generated.queries[only]};
  return generated;
}

}  // namespace

CaseTool::CaseTool(const std::string& program, const std::string& summary,
                   const std::string& examples)
    : program_(program), command_line_(program, summary, examples) {
  command_line_.AddOption("FILE", "", "A script; without it, or with -, standard input",
                          [this](const std::string& path) { path_ = path; });
  command_line_.AddOption("-c", "TEXT", "A script from the command line",
                          [this](const std::string& text) { text_ = text; });
  command_line_.AddOption("--seed", "N", "A seed of qe-fuzz, in place of a script",
                          [this](const std::string& text) {
                            seed_ = ParseCount(text);
                            if (!seed_) throw UsageError{"expected a number"};
                          });
  command_line_.AddNumber("--query", "Only this query of the seed; default the first that fails", 0,
                          kAllQueries - 1, query_);
  tables_.AddTo(command_line_);
  command_line_.AddChoice("--lang", "The query language; default sql", {"sql", "promql"},
                          dialect_.language);
  promql_.AddTo(command_line_, dialect_.promql);
  AddOptimizerFlags(command_line_, options_);
}

std::optional<int> CaseTool::CheckUsage() {
  if (path_.has_value() + text_.has_value() + seed_.has_value() > 1)
    return command_line_.RefuseUsage("give only one of FILE, -c and --seed");
  if (query_ != kAllQueries && !seed_) return command_line_.RefuseUsage("--query needs --seed");
  if (const auto status = CheckQueryNumber(command_line_, dialect_.language, query_)) return status;
  if (const std::optional<std::string> problem = promql_.Finish(dialect_.promql))
    return command_line_.RefuseUsage(*problem);
  if (dialect_.language == Language::kSql && promql_.sets_times())
    return command_line_.RefuseUsage("--time, --start, --end and --step need --lang promql");
  if (promql_.times_depend_on_series())
    return command_line_.RefuseUsage("this tool needs fixed times: --time, or --start and --end");
  if (seed_ && SpellDialect(dialect_) != SpellDialect({dialect_.language}))
    return command_line_.RefuseUsage("a seed has its own times, lookback and features");
  return CheckOptimizerFlags(command_line_, program_, options_);
}

void CaseTool::ReadCase() {
  if (seed_) {
    const fuzz::GeneratedCase generated = Generated(dialect_.language, *seed_, query_);
    dialect_ = generated.dialect;
    file_ = fmt::format("<seed {}>", *seed_);
    script_ = generated.tables;
    for (const fuzz::GeneratedQuery& query : generated.queries) script_ += query.Script();
  } else if (text_) {
    file_ = "<command line>";
    script_ = *text_;
  } else {
    InputFile input(path_.value_or("-"));
    file_ = input.name();
    script_ = input.ReadAll();
  }
}

int CaseTool::Run(int argc, char** argv, const std::function<int()>& work) {
  if (const std::optional<int> status = command_line_.Parse(argc, argv)) return *status;
  if (const std::optional<int> status = CheckUsage()) return *status;
  const absl::StatusOr<int> status = Guarded(nullptr, [&] {
    ReadCase();
    return work();
  });
  return status.ok() ? *status : ReportFailure(program_, status.status());
}

fuzz::FailureFinder CaseTool::Finder() const {
  return {dialect_, options_, [this](Session& session) {
            if (const absl::Status added = tables_.AddTo(session); !added.ok())
              Fail(ErrorCategory::kInput, std::nullopt, "{}", std::string(added.message()));
          }};
}

std::optional<fuzz::Failure> CaseTool::FindFailure(fuzz::FailureFinder& finder) const {
  std::optional<fuzz::Failure> failure = finder.Find(file_, script_);
  // Generated queries are meant to raise errors.
  return failure && seed_ && !failure->is_mismatch ? std::nullopt : failure;
}

std::optional<std::string> CaseTool::FindFrontEndMismatch(Verifier& verifier) const {
  if (!seed_) return std::nullopt;
  const fuzz::GeneratedCase generated = Generated(dialect_.language, *seed_, query_);
  fuzz::Checker checker(generated, verifier, options_);
  fuzz::Coverage coverage(dialect_.language);
  for (const fuzz::GeneratedQuery& query : generated.queries) {
    if (const fuzz::Finding finding = checker.Check(query, coverage); finding.mismatch)
      return *finding.mismatch + query.Script();
  }
  return std::nullopt;
}

}  // namespace qe::tools
