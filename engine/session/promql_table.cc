#include "engine/session/promql_table.h"

#include <set>

#include "engine/base/overloaded.h"
#include "engine/io/series/samples_table.h"
#include "engine/optimizer/optimizer.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/promql/nodes.h"
#include "engine/promql/binder.h"
#include "engine/promql/parser.h"
#include "engine/vectorized/promql/executor.h"

namespace qe {
namespace {

using LabelNames = std::set<std::string>;

void AddNamesOf(const Labels& labels, LabelNames& names) {
  for (const Label label : labels.pairs()) names.emplace(label.name);
}

void ApplyGrouping(const LabelGrouping& grouping, LabelNames& names) {
  if (!grouping.excludes) names.insert(grouping.names.begin(), grouping.names.end());
  std::erase_if(names, [&](const std::string& name) { return !grouping.Keeps(name); });
}

// The labels that the operator's results may have.
LabelNames PossibleLabels(const Operator& op, const SeriesStorage& series) {
  LabelNames names;
  const auto* binary = promql::As<promql::BinaryOp>(op);
  const auto* set = promql::As<promql::VectorSetOp>(op);
  for (size_t side = 0; side < op.inputs().size(); ++side) {
    const bool is_passed_on = binary != nullptr ? side == binary->many_side()
                              : set != nullptr
                                  ? side == 0 || set->kind == promql::VectorSetOp::Kind::kOr
                                  : true;
    if (is_passed_on) names.merge(PossibleLabels(*op.input(side), series));
  }
  if (const auto* project = op.As<Project>()) {
    // A function of a label set and more sets the label that its second argument names.
    const ScalarExpr& labels = project->items[0].expr;
    if (labels.args().size() > 1) names.insert(labels.arg(1).AsLiteral()->string());
  }
  if (op.As<Promql>() == nullptr) return names;
  std::visit(Overloaded{
                 [&](const promql::SeriesScan& scan) {
                   for (const Labels& one : series.SelectLabels(scan.matchers, {}))
                     AddNamesOf(one, names);
                   for (const promql::Matcher& matcher : scan.matchers)
                     names.insert(matcher.label());
                 },
                 [&](const promql::GroupAggregate& aggregate) {
                   ApplyGrouping(aggregate.grouping, names);
                 },
                 [&](const promql::CountValues& count) {
                   ApplyGrouping(count.grouping, names);
                   names.insert(count.label);
                 },
                 [&](const promql::BinaryOp& match) {
                   if (match.cardinality == promql::Cardinality::kOneToOne)
                     ApplyGrouping(match.matching, names);
                   names.insert(match.included.begin(), match.included.end());
                 },
                 [&](const promql::Absent& absent) { AddNamesOf(absent.labels, names = {}); },
                 [&](const promql::Histogram& histogram) {
                   names.erase("le");
                   if (!histogram.quantile_label.empty()) names.insert(histogram.quantile_label);
                 },
                 [](const auto&) {},
             },
             op.As<Promql>()->node->payload);
  return names;
}

}  // namespace

Table PromqlTable(const PromqlCall& call, const std::string& name, const SeriesStoragePtr& series,
                  promql::Options options, ThreadPool& pool, const NoteHandler& on_note) {
  if (call.start) options.times = {*call.start, call.end, call.step};
  try {
    const promql::ast::Statement statement = promql::Parse(call.query);
    const auto* evaluate = std::get_if<promql::ast::Evaluate>(&statement);
    if (evaluate == nullptr || evaluate->times)
      Fail(ErrorCategory::kBind, Span(), "promql takes a query, and no command");
    const OperatorPtr plan = promql::Bind(*evaluate, call.query, series->schema(), options).root;
    const PromqlResult answer =
        ExecutePromql(Lower(Optimizer(plan, {}).best()), {.series = series}, pool, {});
    if (answer.type == PromqlResult::Type::kString)
      Fail(ErrorCategory::kBind, plan->span(), "promql needs samples, and not a string");
    for (const std::string& warning : answer.warnings) on_note({"<promql>", 1, warning});
    return SamplesTable(answer.series, name, PossibleLabels(*plan, *series));
  } catch (const Error& error) {
    throw error.In(Source("<promql>", call.query));
  }
}

}  // namespace qe
