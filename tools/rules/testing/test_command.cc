// qe-rules test: runs test files, reports on them, and updates them.
#include <algorithm>
#include <cstdio>

#include "re2/re2.h"

#include "engine/base/text.h"
#include "engine/io/files/file.h"
#include "engine/io/files/output_file.h"
#include "engine/session/status.h"
#include "tools/rules/commands.h"
#include "tools/rules/testing/coverage.h"
#include "tools/rules/testing/test_run.h"
#include "tools/rules/yaml/editor.h"
#include "tools/shared/promql_flags.h"
#include "tools/shared/stage_tool.h"

namespace qe::alerting {
namespace {

// An edit at an anchor can make its aliases wrong, and those are then edited in the next round.
constexpr int kMaxUpdateRounds = 8;

struct TestFlags {
  std::vector<std::string> paths;
  std::vector<std::unique_ptr<re2::RE2>> name_patterns;
  bool updates = false;
  bool requires_coverage = false;
};

struct FileOutcome {
  size_t tests = 0;
  size_t failed_tests = 0;
  std::vector<Mismatch> mismatches;
  std::vector<Error> errors;
  bool lacks_rules = false;  // It names a rule file or an alert that does not exist.
};

void PrintRemark(std::string_view text) {
  std::fflush(stdout);
  fmt::print(stderr, "{}\n", text);
}

// A check that expects no alerts would pass for ever under a mistyped name. Returns whether there
// is such a name.
bool NoteUnknownAlerts(const TestFile& file, const NoteHandler& on_note) {
  bool is_any_unknown = false;
  std::vector<std::string> names;
  for (const RuleGroup& group : file.groups) {
    for (const Rule& rule : group.rules) {
      if (rule.is_alert) names.push_back(rule.name);
    }
  }
  for (const RuleTest& test : file.tests) {
    for (const AlertCheck& check : test.alert_checks) {
      if (std::ranges::count(names, check.alert_name) > 0) continue;
      const std::string suggestion = Suggest(check.alert_name, names);
      on_note(check.node["alertname"].NoteOf("no rule has the alert " +
                                             QuoteBriefly(check.alert_name) +
                                             (suggestion.empty() ? "" : "; " + suggestion)));
      is_any_unknown = true;
    }
  }
  return is_any_unknown;
}

class Tester {
 public:
  Tester(const TestFlags& flags, const SessionOptions& options)
      : flags_(flags), session_(options) {}

  int TestAll() {
    for (const std::string& path : flags_.paths) {
      const absl::Status status = Guarded(nullptr, [&] { TestOne(path); });
      if (status.ok()) continue;
      ++broken_files_;
      std::fflush(stdout);
      status_ = std::max(status_, tools::ReportFailure("qe-rules", status));
    }
    const std::vector<Note> gaps = coverage_.Gaps();
    // Tests that were left out, or could not be read, may well cover the rest.
    if (flags_.name_patterns.empty() && broken_files_ == 0) {
      for (const Note& gap : gaps) PrintRemark(gap.Text());
      if (const std::string summary = coverage_.Summary(); !summary.empty())
        fmt::print("{}\n", summary);
    }
    fmt::print(
        "{} passed, {} failed{}\n", tests_ - failed_tests_, failed_tests_,
        broken_files_ > 0 ? fmt::format(", {} of the files with errors", broken_files_) : "");
    bool fails = failed_tests_ > 0;
    if (flags_.requires_coverage && !gaps.empty() && broken_files_ == 0) {
      PrintRemark("qe-rules: --require-coverage is set, and some rules are not covered");
      fails = true;
    }
    if (!flags_.name_patterns.empty() && tests_ == 0) {
      PrintRemark("qe-rules: no test's name matches --run");
      fails = true;
    }
    return std::max<int>(status_, fails ? tools::kFailure : tools::kSuccess);
  }

 private:
  bool IsChosen(const RuleTest& test) const {
    return flags_.name_patterns.empty() ||
           std::ranges::any_of(flags_.name_patterns, [&](const auto& pattern) {
             return re2::RE2::PartialMatch(test.name, *pattern);
           });
  }

  FileOutcome RunFile(const YamlFile& yaml, const NoteHandler& on_note) {
    const TestFile file = ReadTestFile(yaml, session_.options().promql.features, on_note);
    FileOutcome outcome{.lacks_rules = NoteUnknownAlerts(file, on_note) || file.lacks_rule_files};
    std::set<const Rule*> active_rules;
    for (const RuleTest& test : file.tests) {
      if (!IsChosen(test)) continue;
      TestOutcome one = RunTest(file, test, session_);
      ++outcome.tests;
      if (!one.mismatches.empty() || !one.errors.empty()) ++outcome.failed_tests;
      std::ranges::move(one.mismatches, std::back_inserter(outcome.mismatches));
      std::ranges::move(one.errors, std::back_inserter(outcome.errors));
      active_rules.merge(one.active_rules);
    }
    coverage_.Add(file.groups, active_rules);
    return outcome;
  }

  void TestOne(const std::string& path) {
    const YamlFile yaml = YamlFile::Read(path);
    const FileOutcome outcome = RunFile(yaml, [](const Note& note) { PrintRemark(note.Text()); });
    for (const Mismatch& mismatch : outcome.mismatches) fmt::print("{}\n", mismatch.Report());
    for (const Error& error : outcome.errors) {
      PrintRemark(error.Diagnostic());
      if (error.category() == ErrorCategory::kInternal) status_ = tools::kMismatch;
    }
    tests_ += outcome.tests;
    failed_tests_ += outcome.failed_tests;
    if (!flags_.updates || outcome.mismatches.empty()) return;
    if (outcome.lacks_rules)
      RefuseUpdate(path, "it names rules that are missing, so its results would be lost");
    failed_tests_ -= outcome.failed_tests - Update(path, yaml, outcome).failed_tests;
    fmt::print("{}: updated {} of its checks\n", Printable(path), outcome.mismatches.size());
  }

  [[noreturn]] static void RefuseUpdate(const std::string& path, std::string_view reason) {
    Fail(ErrorCategory::kInput, std::nullopt, "{} was not updated: {}", QuoteBriefly(path), reason);
  }

  // The file is written only once its new text has passed. Returns that outcome.
  FileOutcome Update(const std::string& path, YamlFile yaml, FileOutcome outcome) {
    if (!CanBeReadAgain(path)) RefuseUpdate(path, "it is not a plain file");
    const std::string_view shared =
        "its results are shared through YAML anchors in a way that qe cannot edit";
    for (int round = 0; !outcome.mismatches.empty(); ++round) {
      if (round == kMaxUpdateRounds) RefuseUpdate(path, shared);
      YamlEditor editor(yaml);
      for (const Mismatch& mismatch : outcome.mismatches) {
        if (!mismatch.check.is_alias)
          editor.Change(mismatch.check, &mismatch.expected, mismatch.actual);
      }
      yaml = editor.Edited();
      try {
        outcome = RunFile(yaml, [](const Note&) {});
      } catch (const Error& error) {
        RefuseUpdate(path, fmt::format("the edited text has an error ({})", error.what()));
      }
    }
    OutputFile file(path);
    if (yaml.has_byte_order_mark) file.Write("\xEF\xBB\xBF");
    file.Write(*yaml.text);
    file.Commit();
    return outcome;
  }

  const TestFlags& flags_;
  Session session_;
  Coverage coverage_;
  size_t tests_ = 0;
  size_t failed_tests_ = 0;
  size_t broken_files_ = 0;
  int status_ = tools::kSuccess;
};

}  // namespace

int TestCommand(int argc, char** argv) {
  tools::CommandLine command_line("qe-rules test", "Runs the test files of promtool test rules.",
                                  "  qe-rules test tests/*.yml\n"
                                  "  qe-rules test --update alerts_test.yml");
  TestFlags flags;
  // A test's series are too few for threads to pay.
  SessionOptions options{.threads = 1};
  command_line.AddOption("FILE", "...", "Test files",
                         [&](const std::string& path) { flags.paths.push_back(path); });
  command_line.AddFlag("--update", "Write the actual results into the files", flags.updates);
  command_line.AddFlag("--require-coverage",
                       "Fail if no test makes some alert fire, or some rule record a sample",
                       flags.requires_coverage);
  command_line.AddOption("--run", "REGEX", "Run only the tests whose name has a match; repeatable",
                         [&](const std::string& text) {
                           auto pattern = std::make_unique<re2::RE2>(text, re2::RE2::Quiet);
                           if (!pattern->ok()) throw tools::UsageError{pattern->error()};
                           flags.name_patterns.push_back(std::move(pattern));
                         });
  tools::AddFeatureFlag(command_line, options.promql.features);
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return *status;
  if (flags.paths.empty()) return command_line.RefuseUsage("give at least one test file");
  if (flags.requires_coverage && !flags.name_patterns.empty())
    return command_line.RefuseUsage("--require-coverage needs all the tests, and so no --run");
  return Tester(flags, options).TestAll();
}

}  // namespace qe::alerting
