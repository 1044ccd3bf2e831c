// The targets whose input is a query.
#include "engine/session/script.h"
#include "engine/session/status.h"
#include "engine/sql/parsing/ast_printer.h"
#include "engine/sql/parsing/formatter.h"
#include "engine/sql/parsing/parser.h"
#include "fuzz/checker.h"
#include "fuzz/targets/targets.h"

namespace qe::fuzz {
namespace {

constexpr std::string_view kTables = R"(
  CREATE TABLE t (a BIGINT, b BIGINT, s VARCHAR);
  INSERT INTO t VALUES (1, 9223372036854775807, 'a'), (2, NULL, ''), (3, -1, NULL), (4, 0, 'a');
  CREATE TABLE u (a BIGINT, x DOUBLE, m DECIMAL(38,2), d DATE);
  INSERT INTO u VALUES (1, -0e0, 1.50, '2024-01-31'), (1, 0e0, NULL, NULL), (NULL, 1e308, -2, '9999-12-31');
)";

constexpr std::string_view kSeries = R"(load 1m
  a{job="x", i="1"} 0 1 5 2 NaN 7
  a{job="y", i="1"} 1 _ stale -0 Inf 1e308
  b{job="x", i="1"} 3x5
  h_bucket{le="1"} 0+2x5
  h_bucket{le="+Inf"} 1+1x5
  target_info{job="x", v="1"} 1x5
)";

SessionOptions Sealed() { return {.threads = 1, .reads_files = false, .now = 0}; }

std::optional<std::string> IfInternal(const absl::Status& status) {
  return absl::IsInternal(status) ? std::optional(std::string(status.message())) : std::nullopt;
}

absl::StatusOr<sql::Statement> Parse(const Source& statement) {
  return Guarded(&statement, [&] { return sql::Parse(statement.text()); });
}

std::optional<std::string> CheckFormatting(const sql::Statement& parsed) {
  const Source formatted("<formatted>", sql::FormatStatement(parsed));
  const auto again = Parse(formatted);
  // Parentheses that formatting adds count toward the limit on nesting.
  if (absl::IsResourceExhausted(again.status())) return std::nullopt;
  if (again.ok() && sql::PrintAst(*again) == sql::PrintAst(parsed)) return std::nullopt;
  return "formatting changes the statement to: " + std::string(formatted.text());
}

// A statement runs its query with no budget, and that may never end. Such a query is checked by
// itself instead.
Source WithinBudget(const Source& statement, const sql::Statement& parsed) {
  const auto* insert = std::get_if<sql::Insert>(&parsed);
  const auto* create = std::get_if<sql::CreateTable>(&parsed);
  const auto* erase = std::get_if<sql::Delete>(&parsed);
  std::string query;
  if (insert != nullptr) query = sql::FormatQuery(insert->query);
  if (create != nullptr && create->query != nullptr) query = sql::FormatQuery(*create->query);
  if (erase != nullptr && erase->where)
    query = "FROM " + sql::FormatTableRef({.name = erase->table, .alias = erase->alias}) +
            " WHERE " + sql::FormatExpr(*erase->where);
  if (const auto* update = std::get_if<sql::Update>(&parsed)) {
    sql::Select rows{.from = update->from, .where = update->where};
    rows.from.push_back({{.name = update->table, .alias = update->alias}});
    for (const sql::Assignment& set : update->assignments) rows.items.push_back({set.value});
    query = sql::FormatQuery(rows);
    if (update->from.empty() && query.rfind("SELECT") == 0) return statement;
  }
  return query.find("SELECT") == std::string::npos ? statement : Source("<query>", query);
}

std::optional<std::string> CheckStages(Session& session, const Query& query) {
  // Small budgets: one slow input costs as much as a thousand others.
  const VerifyOptions options{
      .optimizer = {.exploration_budget = 100}, .alternatives = 6, .oracle_steps = 20'000};
  const Verdict verdict = Verifier().Verify(query.plan.root, query.tables, options);
  if (verdict.mismatch) return verdict.mismatch->text;
  if (auto finding = CheckReadsBack(session, query)) return finding;
  for (const auto print : {MemoText, PhysicalText, ExplainText}) {
    if (auto finding = IfInternal(print(query, options.optimizer).status())) return finding;
  }
  if (!verdict.answer) return std::nullopt;
  const absl::StatusOr<Result> result = session.Run(query, {.plan = {Stage::kBound}});
  if (!result.ok()) return std::string(result.status().message());
  for (const ResultFormat format :
       {ResultFormat::kTable, ResultFormat::kCsv, ResultFormat::kJson}) {
    WriteResult(*result, format, [](std::string_view) {});
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> FuzzSql(std::string_view bytes) {
  Session session(Sealed());
  if (const absl::Status made = session.Execute(kTables).status(); !made.ok())
    return made.ToString();
  for (const Source& statement : SplitScript("<input>", bytes)) {
    const absl::StatusOr<sql::Statement> parsed = Parse(statement);
    if (auto finding = parsed.ok() ? CheckFormatting(*parsed) : IfInternal(parsed.status()))
      return finding;
    if (!parsed.ok()) continue;
    const absl::StatusOr<std::optional<Query>> query =
        session.BindOrApply(WithinBudget(statement, *parsed));
    if (auto finding =
            query.ok() && *query ? CheckStages(session, **query) : IfInternal(query.status()))
      return finding;
  }
  return std::nullopt;
}

std::optional<std::string> FuzzPromql(std::string_view bytes) {
  if (MayExpandFar(bytes)) return std::nullopt;
  SessionOptions options = Sealed();
  options.language = Language::kPromql;
  options.promql.features = promql::kAllFeatures;
  options.promql.features.delayed_name_removal = bytes.size() % 2 == 1;
  Session session(options);
  if (const absl::Status made = session.Execute(kSeries).status(); !made.ok())
    return made.ToString();
  for (const Source& statement : SplitScript("<input>", bytes, ScriptKind::kPromql)) {
    const auto finding =
        Guarded(&statement, [&] { return CheckPromqlFormatting(statement.text()); });
    if (auto fault = finding.ok() ? *finding : IfInternal(finding.status())) return fault;
    const absl::StatusOr<std::optional<Query>> query = session.BindOrApply(statement);
    if (auto fault =
            query.ok() && *query ? CheckStages(session, **query) : IfInternal(query.status()))
      return fault;
  }
  return std::nullopt;
}

std::optional<std::string> FuzzPlan(std::string_view bytes) {
  Session session(Sealed());
  for (const Source& text : SplitScript("<input>", bytes, ScriptKind::kPlans)) {
    const absl::StatusOr<Query> query = session.ReadPlan(text);
    if (auto finding = query.ok() ? CheckStages(session, *query) : IfInternal(query.status()))
      return finding;
  }
  return std::nullopt;
}

}  // namespace qe::fuzz
