#include "engine/session/promql_statements.h"

#include "engine/plan/promql/nodes.h"
#include "engine/plan/properties/validator.h"
#include "engine/promql/binder.h"
#include "engine/promql/parser.h"

namespace qe {

std::optional<Query> PreparePromql(const Source& statement, SeriesStore& store,
                                   const promql::Options& options) {
  const promql::ast::Statement parsed = promql::Parse(statement.text());
  if (const auto* evaluate = std::get_if<promql::ast::Evaluate>(&parsed)) {
    const OpenedSeries& series = store.Open();
    return QueryOver(series,
                     promql::Bind(*evaluate, statement.text(), series.set->schema(), options),
                     statement);
  }
  if (std::holds_alternative<promql::ast::Load>(parsed)) {
    store.Load(statement);
  } else {
    store.Clear();
  }
  return std::nullopt;
}

Query QueryOver(const OpenedSeries& series, Plan plan, Source source) {
  return {std::move(plan), std::move(source), {.series = series.set}, {}, series.paths};
}

bool IsFixedAtZero(const Plan& plan) {
  const promql::Request& request = *promql::As<promql::Request>(*plan.root);
  return request.is_fixed && request.times == promql::RequestTimes{};
}

Plan AtTimes(Plan plan, const std::optional<promql::RequestTimes>& times) {
  promql::Request request = *promql::As<promql::Request>(*plan.root);
  if (!times || times == request.times) return plan;
  if (request.is_fixed) {
    Fail(ErrorCategory::kBind, plan.root->span(),
         "this plan has its times built in; bind the query again for others");
  }
  request.times = times;
  plan.root =
      plan.root->WithPayload(promql::MakePayload({request}, promql::ArgumentsOf(*plan.root)));
  ValidateNode(*plan.root, ErrorCategory::kBind);
  return plan;
}

}  // namespace qe
