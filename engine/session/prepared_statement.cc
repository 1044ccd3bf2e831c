#include "engine/session/prepared_statement.h"

#include "engine/promql/formatter.h"
#include "engine/promql/parser.h"
#include "engine/session/script.h"
#include "engine/session/status.h"
#include "engine/sql/parsing/ast_printer.h"
#include "engine/sql/parsing/parser.h"

namespace qe {

absl::StatusOr<PreparedStatement> PreparedStatement::Of(Session& session,
                                                        std::string_view text) try {
  const Language language = session.options().language;
  const std::vector<Source> sources = SplitScript("<statement>", text, ScriptKindOf(language));
  if (sources.size() != 1) {
    return StatusOf(Error(ErrorCategory::kParse,
                          fmt::format("expected one statement, and found {}", sources.size())),
                    sources.empty() ? nullptr : &sources[1]);
  }
  PreparedStatement prepared(session, sources[0]);
  const WatchedWork watched = session.Watch();
  return Guarded(&sources.front(), [&] {
    if (language == Language::kPromql) {
      const promql::ast::Statement parsed = promql::Parse(sources[0].text());
      prepared.is_query_ = std::holds_alternative<promql::ast::Evaluate>(parsed);
      prepared.syntax_tree_ = promql::PrintAst(parsed);
    } else {
      const sql::Statement parsed = sql::Parse(sources[0].text());
      prepared.is_query_ = std::holds_alternative<sql::Select>(parsed);
      prepared.syntax_tree_ = sql::PrintAst(parsed);
    }
    return prepared;
  });
} catch (...) {
  return StatusOfException(nullptr);
}

PreparedStatement& PreparedStatement::Bind(const std::string& name, TypedValue value) {
  try {
    parameters_.insert_or_assign(name, std::move(value));
  } catch (...) {
    failure_ = StatusOfException(nullptr);
  }
  return *this;
}

PreparedStatement& PreparedStatement::Bind(const std::string& name, std::string_view text) try {
  return Bind(name, {Value::String(std::string(text)), kVarchar});
} catch (...) {
  failure_ = StatusOfException(nullptr);
  return *this;
}

// Like the literal, it takes whatever type it meets.
PreparedStatement& PreparedStatement::Bind(const std::string& name, std::nullopt_t /*null*/) {
  return Bind(name, {Value(), kVarchar});
}

absl::StatusOr<Result> PreparedStatement::Run(const RunOptions& options) const try {
  if (!failure_.ok()) return failure_;
  const WatchedWork watched = session_->Watch();
  const absl::StatusOr<std::optional<Query>> query = session_->BindOrApply(source_, parameters_);
  if (!query.ok()) return query.status();
  return *query ? session_->Run(**query, options) : Result();
} catch (...) {
  return StatusOfException(nullptr);
}

absl::StatusOr<Query> PreparedStatement::BoundQuery() const try {
  if (!failure_.ok()) return failure_;
  if (!is_query_) return StatusOf(Error(ErrorCategory::kBind, "only a query has a plan"), &source_);
  absl::StatusOr<std::optional<Query>> query = session_->BindOrApply(source_, parameters_);
  if (!query.ok()) return query.status();
  return std::move(query->value());
} catch (...) {
  return StatusOfException(nullptr);
}

absl::StatusOr<std::string> PreparedStatement::Text(StageView view,
                                                    const OptimizerOptions& options) const try {
  const WatchedWork watched = session_->Watch();
  const absl::StatusOr<Query> query = BoundQuery();
  if (!query.ok()) return query.status();
  return StageText(*query, view, session_->WithAddedRules(options));
} catch (...) {
  return StatusOfException(nullptr);
}

}  // namespace qe
