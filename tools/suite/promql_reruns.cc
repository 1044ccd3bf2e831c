#include "tools/suite/promql_reruns.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/promql/formatter.h"
#include "engine/promql/parser.h"

namespace qe::suite {
namespace {

namespace ast = promql::ast;

constexpr int64_t kMinute = 60'000;

bool Calls(const ast::ExprPtr& expr, std::initializer_list<std::string_view> names) {
  if (expr == nullptr) return false;
  const auto calls = [&](const ast::ExprPtr& part) { return Calls(part, names); };
  const auto* call = expr->As<ast::Call>();
  const auto* selector = expr->As<ast::Selector>();
  const auto* subquery = expr->As<ast::PromqlSubquery>();
  return (call != nullptr && std::ranges::count(names, Lowercase(call->name)) > 0) ||
         (selector != nullptr && calls(selector->range)) ||
         (subquery != nullptr && (calls(subquery->range) || calls(subquery->step))) ||
         (expr->modifiers() != nullptr && calls(expr->modifiers()->offset)) ||
         std::ranges::any_of(expr->operands, calls);
}

ast::ExprPtr Pinned(const ast::Expr& expr, int64_t time, bool is_in_subquery) {
  ast::Expr pinned = expr;
  std::visit(
      [&](auto& node) {
        if constexpr (requires { node.modifiers; }) {
          auto& at = node.modifiers.at;
          if (at ? std::holds_alternative<ast::Modifiers::Anchor>(*at) : !is_in_subquery) at = time;
        }
      },
      pinned.node);
  // info()'s second argument is a list of matchers, and reads nothing.
  const bool is_info = expr.As<ast::Call>() != nullptr && expr.As<ast::Call>()->name == "info";
  for (size_t i = 0; i < pinned.operands.size() && !(is_info && i == 1); ++i) {
    pinned.operands[i] = Pinned(*expr.operands[i], time,
                                is_in_subquery || expr.As<ast::PromqlSubquery>() != nullptr);
  }
  return std::make_shared<const ast::Expr>(std::move(pinned));
}

ast::ExprPtr ParsedOrNull(const std::string& query) {
  try {
    return std::get<ast::Evaluate>(promql::Parse("eval instant at 0 " + query)).query;
  } catch (const Error&) {
    return nullptr;
  }
}

}  // namespace

std::vector<Rerun> RerunsOf(const Eval& eval) {
  const ast::ExprPtr query = ParsedOrNull(eval.query);
  if (eval.times.step || query == nullptr) return {};
  const int64_t time = eval.times.start;
  std::vector<Rerun> instants = {{eval.query, eval.times}};
  if (!Calls(query, {"time", "timestamp", "predict_linear", "minute", "hour", "day_of_week",
                     "day_of_month", "day_of_year", "days_in_month", "month", "year", "start",
                     "end", "step", "range"})) {
    const std::string pinned = promql::FormatExpr(*Pinned(*query, time, false));
    for (const int64_t other :
         time == 0 ? std::vector<int64_t>{-1000, 0, 1000}
                   : std::vector<int64_t>{-10 * time, 0, time / 5, time, 10 * time}) {
      instants.push_back({pinned, {other, other}});
    }
  }
  std::vector<Rerun> reruns(instants.begin() + 1, instants.end());
  if (eval.failure || eval.result.type == PromqlResult::Type::kString ||
      eval.result.type == PromqlResult::Type::kMatrix) {
    return reruns;
  }
  for (const auto& [text, times] : instants) {
    const auto mentions = [&](const char* call) { return text.find(call) != std::string::npos; };
    if (std::ranges::none_of(std::array{"start()", "end()", "step()", "range()"}, mentions))
      reruns.push_back({text, {times.start - kMinute, times.start + kMinute, kMinute}});
  }
  return reruns;
}

PromqlResult MiddleStepOf(const PromqlResult& matrix, const EvalTimes& times,
                          PromqlResult::Type type) {
  const int64_t middle = times.start + kMinute;
  PromqlResult result{type};
  for (const TimeSeries& series : matrix.series) {
    const auto found = std::ranges::find(series.times, middle);
    if (found == series.times.end()) continue;
    result.series.emplace_back(TimeSeries{series.labels})
        .Append(middle, series.values[found - series.times.begin()]);
  }
  return result;
}

}  // namespace qe::suite
