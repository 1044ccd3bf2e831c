#include "tools/serve/query.h"

#include <chrono>

#include "engine/promql/binder.h"
#include "engine/promql/parser.h"
#include "engine/session/promql_statements.h"

namespace qe::tools::serve {
namespace {

constexpr int64_t kMostSteps = 11'000;

// Prometheus calls every fault that it finds before it runs a query a parse error.
template <typename Work>
auto RefusingErrors(std::string_view name, const std::string& text, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.category() == ErrorCategory::kInternal) throw;
    const Place place = Source("", text).PlaceOf(error.span().value_or(Span{}));
    throw Refusal::BadParameter(
        name, fmt::format("{}:{}: parse error: {}", place.line, place.column, error.what()));
  }
}

int64_t Required(std::optional<int64_t> value, std::string_view name) {
  if (!value) throw Refusal::BadParameter(name, "it is missing");
  return *value;
}

}  // namespace

promql::RequestTimes InstantOf(const RequestParameters& parameters) {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  const int64_t time = parameters.Time("time").value_or(now.time_since_epoch().count());
  return {time, time, 0};
}

promql::RequestTimes RangeOf(const RequestParameters& parameters) {
  const promql::RequestTimes times{Required(parameters.Time("start"), "start"),
                                   Required(parameters.Time("end"), "end"),
                                   Required(parameters.Duration("step"), "step")};
  if (times.end < times.start)
    throw Refusal::BadParameter("end", "end timestamp must not be before start time");
  if (times.step <= 0) {
    throw Refusal::BadParameter("step",
                                "zero or negative query resolution step widths are not accepted. "
                                "Try a positive integer");
  }
  if ((times.end - times.start) / times.step > kMostSteps) {
    throw Refusal::BadData(
        "exceeded maximum resolution of 11,000 points per timeseries. Try decreasing the query "
        "resolution (?step=XX)");
  }
  return times;
}

promql::ast::Evaluate ParseExpression(std::string_view name, const std::string& text) {
  return RefusingErrors(name, text, [&] {
    const promql::ast::Statement statement = promql::Parse(text);
    // In a request, this word can only be the name of a metric.
    if (std::holds_alternative<promql::ast::Clear>(statement))
      return std::get<promql::ast::Evaluate>(promql::Parse("(clear)"));
    const auto* evaluate = std::get_if<promql::ast::Evaluate>(&statement);
    if (evaluate == nullptr || evaluate->times)
      Fail(ErrorCategory::kParse, Span{}, "expected an expression, and not a script's statement");
    return *evaluate;
  });
}

Reply AnswerQuery(const RequestParameters& parameters, promql::Options options,
                  const OpenedSeries& series, Session& session) {
  const size_t limit = parameters.Limit();
  if (const int64_t lookback = parameters.Duration("lookback_delta").value_or(0); lookback > 0)
    options.lookback = lookback;
  const std::string text = parameters.Text("query");
  const promql::ast::Evaluate expression = ParseExpression("query", text);
  Plan plan = RefusingErrors(
      "query", text, [&] { return promql::Bind(expression, text, series.set->schema(), options); });

  absl::StatusOr<Result> result = session.Run(QueryOver(series, std::move(plan), {"query", text}));
  if (!result.ok()) throw Refusal::Of(result.status());
  if (PromqlResult& answer = *result->promql; answer.series.size() > limit) {
    answer.series.resize(limit);
    answer.warnings.emplace_back(kTruncationWarning);
  }
  Reply reply;
  // The session writes under no limits, so each piece is brought back under the request's.
  Watch* const request_watch = Watch::Current();
  const absl::Status written =
      session.Write(*result, ResultFormat::kJson, [&](std::string_view piece) {
        const Watch::Scope scope(request_watch);
        Checkpoint();
        reply.Append(piece);
      });
  if (!written.ok()) throw Refusal::Of(written);
  return reply;
}

}  // namespace qe::tools::serve
