// qe-equiv: a proof that two queries are the same, or a database on which they are not.
#include <algorithm>
#include <map>

#include "prover/clock.h"
#include "prover/equivalence.h"

#include "engine/base/text.h"
#include "engine/session/status.h"
#include "engine/types/calendar.h"
#include "fuzz/reduce/table_script.h"
#include "tools/prove/effort_flags.h"
#include "tools/prove/query_files.h"

namespace qe::tools {
namespace {

using prover::Verdict;
using Kind = Verdict::Kind;

struct Pair {
  const ReadQuery& first;
  const ReadQuery& second;
  bool is_of_plans;

  std::string Script(const prover::Counterexample& found) const {
    return (found.now ? fmt::format("-- Run it with --now {}.\n", FormatTimestamp(*found.now))
                      : "") +
           fuzz::TablesScript(found.tables) + AsStatements(first, is_of_plans) +
           AsStatements(second, is_of_plans);
  }

  // The search fills a table with any rows, and so would not see that two files compute it
  // otherwise.
  void RequireSameTables() const {
    for (const auto& [one, other] : {std::pair(&first, &second), std::pair(&second, &first)}) {
      for (const Definition& made : one->definitions) {
        const auto is_same = [&](const Definition& its) {
          return Trim(its.statement.text()) == Trim(made.statement.text());
        };
        const auto is_named = [&](const auto& table) {
          return EqualsIgnoringCase(table.first, made.name);
        };
        if (made.is_view || std::ranges::any_of(other->definitions, is_same) ||
            std::ranges::none_of(other->query->tables.by_name, is_named))
          continue;
        throw Error(ErrorCategory::kInput,
                    fmt::format("the two queries define table '{}' differently", made.name),
                    made.statement.PlaceOf({}),
                    "to compare what it is made from, write CREATE VIEW");
      }
    }
  }
};

std::string Explanation(const Pair& pair, const Verdict& verdict) {
  switch (verdict.kind) {
    case Kind::kProved:
      return "-- The queries come to one plan by declared facts alone, so they agree on all "
             "data.\n";
    case Kind::kBounded:
      return fmt::format("-- No database with up to {} tells the queries apart.\n",
                         RowsATable(verdict.bound));
    case Kind::kUnknown:
      return Prefixed("-- ", fmt::format("No difference was found, but {}.", verdict.reason));
    case Kind::kDiffer: break;
  }
  if (!verdict.counterexample)
    return Prefixed("-- ",
                    fmt::format("The queries differ on every database: {}.", verdict.reason));
  std::string text = "-- The queries differ on this database.\n" +
                     pair.Script(*verdict.counterexample) +
                     "-- Only in the first answer (-), and only in the second (+):\n" +
                     Prefixed("-- ", verdict.counterexample->diff);
  if (verdict.bound == 0) return text;
  return text + fmt::format("-- Errors aside, no database with up to {} tells them apart.\n",
                            RowsATable(verdict.bound));
}

std::string VerdictAsJson(const Pair& pair, const Verdict& verdict) {
  std::string json = fmt::format(R"({{"verdict": "{}")", NameOf(verdict.kind));
  if (verdict.kind == Kind::kBounded) json += fmt::format(R"(, "bound": {})", verdict.bound);
  if (!verdict.reason.empty()) json += R"(, "reason": )" + JsonString(verdict.reason);
  if (const auto& found = verdict.counterexample) {
    json += fmt::format(R"(, "counterexample": {{"tables": {}, "diff": {}, "is_of_error": {}}})",
                        JsonString(fuzz::TablesScript(found->tables)), JsonString(found->diff),
                        found->is_of_error);
  }
  if (verdict.counterexample && verdict.counterexample->now)
    json += R"(, "now": )" + JsonString(FormatTimestamp(*verdict.counterexample->now));
  return json +
         fmt::format(R"(, "first": {{{}}}, "second": {{{}}}}})", PlaceAsJson(pair.first.place()),
                     PlaceAsJson(pair.second.place())) +
         '\n';
}

class EquivTool {
 public:
  int Main(int argc, char** argv) {
    CommandLine& command_line = tool_.command_line();
    command_line.AddOption("OTHER", "", "Each query of FILE is compared with its counterpart here",
                           [this](const std::string& path) { other_ = path; });
    command_line.AddChoice("--format", "json: an object a line, for each pair", {"text", "json"},
                           format_);
    command_line.AddFlag("--ignore-errors", "Leave aside databases on which a query fails",
                         ignores_errors_);
    command_line.AddFlag("--fail-on-unknown", "Exit with 1 if a verdict is unknown",
                         fails_on_unknown_);
    AddEffortFlags(command_line, effort_);
    if (const std::optional<int> status = tool_.Parse(argc, argv)) return *status;
    if (tool_.language() != Language::kSql)
      return command_line.RefuseUsage("the queries must be SQL");

    if (!tool_.session_options().now) tool_.session_options().now = prover::kOpenTime;
    const std::vector<ReadQuery> queries = files_.Read();
    const std::vector<ReadQuery> others = other_ ? files_.Read(other_) : std::vector<ReadQuery>();
    if (tool_.exit_status() != kSuccess && !tool_.keeps_going()) return tool_.exit_status();
    const size_t pairs = other_ ? queries.size() : queries.size() / 2;
    if (pairs == 0 || 2 * pairs != queries.size() + others.size()) {
      fmt::print(stderr, "qe-equiv: input error: expected queries in pairs, found {}{}\n",
                 queries.size(), other_ ? fmt::format(" and {}", others.size()) : "");
      return kFailure;
    }
    for (size_t i = 0; i < pairs; ++i) {
      const Pair pair = other_ ? Pair{queries[i], others[i], tool_.reads_plans()}
                               : Pair{queries[2 * i], queries[2 * i + 1], tool_.reads_plans()};
      if (!tool_.Finish(Guarded(&pair.second.source, [&] { Report(pair, pairs > 1); }))) break;
    }
    if (pairs > 1 && format_ == Format::kText) {
      tool_.PrintLast(fmt::format("-- {} differ, {} proved, {} bounded, {} unknown\n",
                                  counts_[Kind::kDiffer], counts_[Kind::kProved],
                                  counts_[Kind::kBounded], counts_[Kind::kUnknown]));
    }
    if (counts_[Kind::kDiffer] > 0) return kMismatch;
    return fails_on_unknown_ && counts_[Kind::kUnknown] > 0 ? kFailure : tool_.exit_status();
  }

 private:
  enum class Format : uint8_t { kText, kJson };

  void Report(const Pair& pair, bool is_one_of_many) {
    const WatchedWork watched = pair.first.session->Watch();
    if (pair.first.query && pair.second.query) pair.RequireSameTables();
    const Verdict verdict = pair.first.query && pair.second.query
                                ? prover::CompareQueries(*pair.first.query, *pair.second.query,
                                                         effort_, !ignores_errors_)
                                : Verdict{.reason = "a query has an error"};
    ++counts_[verdict.kind];
    if (format_ == Format::kJson) return tool_.PrintLine(VerdictAsJson(pair, verdict));
    const Place a = pair.first.place();
    const Place b = pair.second.place();
    if (is_one_of_many)
      tool_.Print(Prefixed("-- ", fmt::format("{}:{} and {}:{}", a.file, a.line, b.file, b.line)));
    tool_.Print(
        fmt::format("-- verdict: {}\n{}", NameOf(verdict.kind), Explanation(pair, verdict)));
  }

  StageTool tool_{
      "qe-equiv",
      "Says whether two queries give the same answer on all data. The input holds table "
      "definitions, and queries in pairs.",
      "  qe-equiv pair.sql > counterexample.sql\n"
      "  qe-equiv --schema schema.sql old.sql new.sql\n"
      "  qe-equiv --from plan before.plan after.plan"};
  QueryFiles files_{tool_};
  std::optional<std::string> other_;
  Format format_ = Format::kText;
  bool ignores_errors_ = false;
  bool fails_on_unknown_ = false;
  prover::Effort effort_{
      .tries = 2'000, .aimed_tries = 600, .most_rows = 4, .solver_steps = 3'000'000};
  std::map<Kind, size_t> counts_;
};

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::EquivTool().Main(argc, argv); }
