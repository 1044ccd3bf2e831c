// qe-check: whether SQL determines which rows a query gives.
#include <algorithm>
#include <set>

#include "prover/determinacy.h"

#include "engine/base/text.h"
#include "engine/session/status.h"
#include "engine/types/value_text.h"
#include "fuzz/reduce/table_script.h"
#include "tools/prove/effort_flags.h"
#include "tools/prove/query_files.h"

namespace qe::tools {
namespace {

using prover::TieReport;
using Kind = TieReport::Kind;

// A LIMIT 100 takes 101 rows to show its tie. The text has a few of them, and the JSON all.
constexpr size_t kMostRowsShown = 8;

std::string AnswerAsText(const Rows& answer, const Rows& other, const Query& query) {
  const auto print = [&](const Row& row) {
    return PrintRow(row, query.WithoutExplain()->columns());
  };
  const Rows shown = answer.size() <= kMostRowsShown ? answer : Surplus(answer, other);
  const std::string text = shown.empty() ? "no rows" : Joined(shown, ", ", print);
  const size_t shared = answer.size() - shown.size();
  return shared == 0 ? text : fmt::format("{}, beside {} rows that both have", text, shared);
}

std::string TablesAsText(const Tables& tables) {
  const std::string script = fuzz::TablesScript(tables);
  const std::vector<std::string_view> lines = SplitLines(script);
  std::string text;
  size_t rows = 0;  // Of the current INSERT.
  for (const std::string_view line : lines) {
    rows = line.starts_with("  (") ? rows + 1 : 0;
    if (rows > kMostRowsShown && !line.ends_with(';')) continue;
    if (rows > kMostRowsShown + 1)
      text += fmt::format("  -- and {} more, up to\n", rows - kMostRowsShown - 1);
    text.append(line).append("\n");
  }
  return text;
}

std::string TieAsText(const TieReport& tie, const Query& query) {
  const Place place = query.source.PlaceOf(tie.span);
  std::string text = fmt::format("{} at {}:{}", tie.clause, place.line, place.column);
  text += tie.kind == Kind::kOpen ? " picks among rows that tie.\n" + place.excerpt
                                  : fmt::format(": {}.\n", tie.reason);
  if (!text.ends_with('\n')) text += '\n';
  if (tie.kind == Kind::kOpen) {
    text += "On these rows:\n" + Indented(TablesAsText(tie.tables));
    text += fmt::format("one valid answer is: {}\nand another is:      {}\n",
                        AnswerAsText(tie.answers[0], tie.answers[1], query),
                        AnswerAsText(tie.answers[1], tie.answers[0], query));
  }
  if (!tie.tie_breaker.empty()) text += fmt::format("To settle it, {}.\n", tie.tie_breaker);
  if (tie.is_hit) {
    text += *tie.is_hit ? "The tables' own rows hit this tie.\n"
                        : "The tables' own rows do not hit this tie.\n";
  }
  return text;
}

std::string RowsAsJson(const Rows& rows, const Query& query) {
  return '[' +
         Joined(rows, ", ",
                [&](const Row& row) {
                  return JsonString(PrintRow(row, query.WithoutExplain()->columns()));
                }) +
         ']';
}

std::string TieAsJson(const TieReport& tie, const Query& query) {
  const Place place = query.source.PlaceOf(tie.span);
  std::string json =
      fmt::format(R"({{"clause": {}, "line": {}, "column": {}, "verdict": "{}")",
                  JsonString(tie.clause), place.line, place.column, NameOf(tie.kind));
  if (!tie.reason.empty()) json += R"(, "reason": )" + JsonString(tie.reason);
  if (!tie.tie_breaker.empty()) json += R"(, "tie_breaker": )" + JsonString(tie.tie_breaker);
  if (tie.kind == Kind::kOpen) {
    json += fmt::format(R"(, "tables": {}, "answers": [{}, {}])",
                        JsonString(fuzz::TablesScript(tie.tables)),
                        RowsAsJson(tie.answers[0], query), RowsAsJson(tie.answers[1], query));
  }
  if (tie.is_hit) json += fmt::format(R"(, "is_hit": {})", *tie.is_hit);
  return json + '}';
}

std::string ReportAsJson(const ReadQuery& read, const std::vector<TieReport>& ties) {
  return fmt::format(R"({{"verdict": "{}", {}, "ties": [{}]}})", NameOf(prover::Overall(ties)),
                     PlaceAsJson(read.place()),
                     Joined(ties, ", ",
                            [&](const TieReport& tie) { return TieAsJson(tie, *read.query); })) +
         '\n';
}

std::string ReportAsText(const ReadQuery& read, const std::vector<TieReport>& ties) {
  std::string text = ties.empty() ? "Nothing in it picks among rows.\n" : "";
  for (const TieReport& tie : ties) text += TieAsText(tie, *read.query);
  return fmt::format("{}:{}: {}\n{}", read.place().file, read.place().line,
                     NameOf(prover::Overall(ties)), Indented(text));
}

int Main(int argc, char** argv) {
  StageTool tool(
      "qe-check",
      "Says whether SQL determines each query's rows, or leaves a tie that another engine "
      "may break otherwise. The input holds table definitions and queries.",
      "  qe-check --schema schema.sql report.sql\n"
      "  qe-check -c \"SELECT id FROM 'sales.csv' ORDER BY day LIMIT 3\"");
  QueryFiles files(tool);
  enum class Format : uint8_t { kText, kJson } format = Format::kText;
  prover::Effort effort{
      .tries = 2'000, .aimed_tries = 600, .most_rows = 4, .solver_steps = 3'000'000};
  tool.command_line().AddChoice("--format", "json: an object a line, for each query",
                                {"text", "json"}, format);
  bool fails_on_unknown = false;
  tool.command_line().AddFlag("--fail-on-unknown", "Exit with 1 if a verdict is unknown",
                              fails_on_unknown);
  AddEffortFlags(tool.command_line(), effort);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;
  if (tool.language() != Language::kSql)
    return tool.command_line().RefuseUsage("the queries must be SQL");

  const std::vector<ReadQuery> queries = files.Read();
  if (queries.empty() && tool.exit_status() == kSuccess)
    tool.Remark("qe-check: note: the input has no query");
  std::set<Kind> verdicts;
  for (const ReadQuery& read : queries) {
    if (!read.query) continue;
    const absl::Status checked = Guarded(&read.source, [&] {
      const WatchedWork watched = read.session->Watch();
      const std::vector<TieReport> ties = prover::CheckTies(*read.session, *read.query, effort);
      verdicts.insert(prover::Overall(ties));
      format == Format::kJson ? tool.PrintLine(ReportAsJson(read, ties))
                              : tool.Print(ReportAsText(read, ties));
    });
    if (!tool.Finish(checked)) break;
  }
  if (verdicts.contains(Kind::kOpen)) return kMismatch;
  return fails_on_unknown && verdicts.contains(Kind::kUnknown) ? kFailure : tool.exit_status();
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
