#include "fuzz/reduce/promql_edits.h"

#include <cmath>

#include "engine/base/overloaded.h"

namespace qe::fuzz {
namespace {

namespace ast = promql::ast;

void Shrink(ast::ExprPtr& expr, Editor& editor);

// What lies below it, whichever its kind: one that does not fit fails the predicate.
void AddStandIns(const ast::Expr& expr, size_t levels, std::vector<ast::ExprPtr>& found) {
  for (const ast::ExprPtr& operand : expr.operands) {
    found.push_back(operand);
    if (levels > 1) AddStandIns(*operand, levels - 1, found);
    if (const auto* selector = operand->As<ast::Selector>(); selector && selector->range) {
      ast::Selector instant = *selector;
      instant.range = nullptr;
      found.push_back(ast::MakeExpr(std::move(instant), {}, {}));
    }
  }
}

bool TryStandIns(ast::ExprPtr& expr, Editor& editor) {
  const ast::ExprPtr one = ast::MakeExpr(ast::Number{1}, {}, {});
  std::vector<ast::ExprPtr> candidates = {one};
  AddStandIns(*expr, 3, candidates);
  candidates.push_back(ast::MakeExpr(ast::Call{"vector"}, {one}, {}));
  return std::ranges::any_of(
      candidates, [&](const ast::ExprPtr& other) { return editor.TryReplace(expr, other); });
}

void ShrinkDuration(ast::ExprPtr& duration, Editor& editor) {
  if (duration == nullptr || editor.TryReplace(duration, {})) return;
  Shrink(duration, editor);
}

void Shrink(ast::Modifiers& modifiers, Editor& editor) {
  editor.TryReplace(modifiers.at, {});
  ShrinkDuration(modifiers.offset, editor);
}

void Shrink(std::optional<LabelGrouping>& grouping, Editor& editor) {
  if (grouping && !editor.TryReplace(grouping, {})) editor.TryRemoving(grouping->names);
}

void Shrink(ast::Binary& binary, Editor& editor) {
  for (std::optional<double>& fill : binary.fills) editor.TryReplace(fill, {});
  editor.TryReplace(binary.fills, {});
  editor.TryReplace(binary.return_bool, false);
  if (binary.group && !editor.TryReplace(binary.group, {}))
    editor.TryRemoving(binary.group->included);
  Shrink(binary.matching, editor);
  editor.TryReplace(binary.op, ast::FindOperator("+"));
}

void Shrink(ast::ExprPtr& expr, Editor& editor) {
  while (TryStandIns(expr, editor)) {
  }
  ast::Expr& own = Unshared(expr);
  std::visit(Overloaded{
                 [&](ast::Number& number) {
                   editor.TryReplace(number.value, 60 * std::round(number.value / 60));
                   editor.TryReplace(number.value, std::round(number.value));
                 },
                 [&](ast::String& string) { editor.TryReplace(string.text, {}); },
                 [&](ast::Selector& selector) {
                   editor.TryRemoving(selector.matchers);
                   Shrink(selector.modifiers, editor);
                   ShrinkDuration(selector.range, editor);
                 },
                 [&](ast::PromqlSubquery& subquery) {
                   Shrink(subquery.modifiers, editor);
                   ShrinkDuration(subquery.step, editor);
                   Shrink(subquery.range, editor);
                 },
                 [](ast::Unary&) {},
                 [&](ast::Binary& binary) { Shrink(binary, editor); },
                 [&](ast::Call& call) {
                   Shrink(call.grouping, editor);
                   editor.TryRemoving(own.operands);
                 },
             },
             own.node);
  for (ast::ExprPtr& operand : own.operands) Shrink(operand, editor);
}

int64_t Rounded(int64_t time, int64_t unit) { return (time + unit / 2) / unit * unit; }

constexpr std::array<int64_t, 2> kRoundUnits = {60'000, 1000};

// To one of its steps, or else to fewer.
void Shrink(promql::RequestTimes& times, Editor& editor) {
  constexpr int64_t kMostTries = 32;
  const auto [start, end, step] = times;
  const int64_t steps = step == 0 ? 0 : (end - start) / step + 1;
  for (int64_t i = 0; i < std::min(steps, kMostTries) && times.step != 0; ++i)
    editor.TryReplace(times, {start + i * step, start + i * step, 0});
  for (int64_t cut = steps / 2 * step; times.step != 0 && cut > 0; cut = cut / step / 2 * step) {
    while (times.end - times.start >= cut && (editor.TryReplace(times.end, times.end - cut) ||
                                              editor.TryReplace(times.start, times.start + cut))) {
    }
  }
  for (const int64_t unit : kRoundUnits) {
    editor.TryReplace(
        times, {Rounded(times.start, unit), Rounded(times.end, unit), Rounded(times.step, unit)});
  }
}

}  // namespace

void ShrinkEvaluate(ast::Evaluate& evaluate, Editor& editor) {
  Shrink(evaluate.query, editor);
  if (evaluate.times) Shrink(*evaluate.times, editor);
}

void ShrinkSeries(TimeSeries& series, Editor& editor) {
  for (size_t chunk = (series.times.size() + 1) / 2; chunk > 0; chunk /= 2) {
    for (size_t begin = 0; begin + chunk <= series.times.size();) {
      TimeSeries rest{series.labels};
      for (size_t i = 0; i < series.times.size(); ++i) {
        if (i < begin || i >= begin + chunk)
          rest.Append(series.times[i], series.values[i], series.StartTimeAt(i));
      }
      if (!editor.TryReplace(series, std::move(rest))) begin += chunk;
    }
  }
  const Labels labels = series.labels;
  for (const Label& label : labels.pairs())
    editor.TryReplace(series.labels, series.labels.With(label.name, ""));
  for (double& value : series.values) editor.TryReplace(value, 1.0);
  editor.TryReplace(series.start_times, std::vector<int64_t>());
  for (const int64_t unit : kRoundUnits) {
    std::vector<int64_t> times = series.times;
    for (int64_t& time : times) time = Rounded(time, unit);
    if (std::ranges::adjacent_find(times) == times.end()) editor.TryReplace(series.times, times);
  }
}

}  // namespace qe::fuzz
