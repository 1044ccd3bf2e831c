#include "tools/rules/expression.h"

#include "engine/promql/binder.h"
#include "engine/promql/parser.h"

namespace qe::alerting {
namespace {

namespace ast = promql::ast;

ast::Evaluate ParseQuery(const std::string& text) {
  const ast::Statement statement = promql::Parse(text);
  const auto* query = std::get_if<ast::Evaluate>(&statement);
  if (query == nullptr || query->times) Fail(ErrorCategory::kParse, Span{}, "expected a query");
  return *query;
}

void Survey(const ast::Expr& part, Expression& whole) {
  if (const ast::Modifiers* modifiers = part.modifiers()) {
    if (modifiers->at || (modifiers->offset && modifiers->offset->As<ast::Number>() == nullptr))
      whole.runs_as_range = false;
  }
  if (const auto* selector = part.As<ast::Selector>()) {
    auto& matchers = whole.selectors.emplace_back(selector->matchers);
    if (!selector->name.empty())
      matchers.emplace_back(std::string(kMetricName), promql::MatchOp::kEqual, selector->name);
    if (selector->extension == promql::Extension::kSmoothed) whole.runs_as_range = false;
    if (selector->range) Survey(*selector->range, whole);
  } else if (const auto* subquery = part.As<ast::PromqlSubquery>()) {
    Survey(*subquery->range, whole);
    if (subquery->step) Survey(*subquery->step, whole);
  } else if (const auto* call = part.As<ast::Call>()) {
    const std::string& name = call->name;
    if (name == "start" || name == "end" || name == "step" || name == "range")
      whole.runs_as_range = false;
    if (name == "info" && part.operands.size() == 1)
      whole.selectors.push_back(
          {{std::string(kMetricName), promql::MatchOp::kEqual, "target_info"}});
  }
  for (const ast::ExprPtr& operand : part.operands) Survey(*operand, whole);
}

// A Status holds a whole diagnostic, whose place is in the query's text and not in the YAML file.
Error ErrorOfRun(const absl::Status& status) {
  const std::string diagnostic(status.message());
  const std::string_view mark = " error: ";
  const size_t begin = diagnostic.find(mark) + mark.size();
  const ErrorCategory category = absl::IsOutOfRange(status)          ? ErrorCategory::kRuntime
                                 : absl::IsResourceExhausted(status) ? ErrorCategory::kLimit
                                 : absl::IsUnimplemented(status)     ? ErrorCategory::kUnsupported
                                 : absl::IsInternal(status)          ? ErrorCategory::kInternal
                                                                     : ErrorCategory::kInput;
  return {category, diagnostic.substr(begin, diagnostic.find('\n') - begin)};
}

}  // namespace

Expression::Expression(YamlNode yaml, const promql::Features& features) : node(std::move(yaml)) {
  if (node.AsText().empty()) throw node.ErrorOf("'expr' is missing");
  try {
    parsed = ParseQuery(node.scalar);
    promql::Bind(parsed, node.scalar, std::make_shared<const SeriesSchema>(),
                 {.features = features});
  } catch (const Error& error) {
    throw node.Placed(error);
  }
  Survey(*parsed.query, *this);
}

std::vector<TimeSeries> Querier::Run(const Expression& expression,
                                     promql::RequestTimes times) const {
  try {
    return Run(expression.parsed, expression.node.scalar, times);
  } catch (const Error& error) {
    throw expression.node.Placed(error);
  }
}

std::vector<TimeSeries> Querier::Run(const std::string& text, int64_t time) const {
  return Run(ParseQuery(text), text, {time, time, 0});
}

std::vector<TimeSeries> Querier::Run(ast::Evaluate query, const std::string& text,
                                     promql::RequestTimes times) const {
  query.times = times;
  absl::StatusOr<Result> result =
      session_.Run({promql::Bind(query, text, series_->schema(), options_),
                    {"expr", text},
                    {.series = series_}});
  if (!result.ok()) throw ErrorOfRun(result.status());
  const PromqlResult::Type type = result->promql->type;
  if (type == PromqlResult::Type::kString ||
      (type == PromqlResult::Type::kMatrix && times.step == 0))
    Fail(ErrorCategory::kBind, Span{}, "the result is not an instant vector or a scalar");
  return std::move(result->promql->series);
}

}  // namespace qe::alerting
