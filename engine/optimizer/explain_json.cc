// EXPLAIN as data. docs/reference/tools.md lists its fields.
#include <cmath>
#include <optional>

#include "nlohmann/json.hpp"

#include "engine/base/text.h"
#include "engine/optimizer/estimate_errors.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/text/printer.h"

namespace qe {
namespace {

using Json = nlohmann::ordered_json;

// Rounds to two places, as the text report does. A huge number has no such places.
double Rounded(double value) { return value < 1e15 ? std::round(value * 100) / 100 : value; }

struct TreeWriter {
  PlanPrinter printer;
  const Estimates* estimates = nullptr;
  const Profile* actual = nullptr;
  const EstimateErrors* errors = nullptr;

  void AddActual(const Operator& op, Json& node) const {
    const OperatorProfile done = actual->Of(op);
    node.update(
        {{"actual_rows", done.rows}, {"runs", done.runs}, {"tested_pairs", done.tested_pairs}});
    if (const std::optional<EstimateError> error = errors->Of(op))
      node.update({{"error", Rounded(error->factor)}, {"too_low", error->is_too_low}});
    if (errors->origin() == &op) node["misestimate"] = true;
    if (actual->milliseconds && LanguageOf(op) == Language::kSql)
      node.update({{"milliseconds", Rounded(done.milliseconds)}, {"peak_bytes", done.peak_bytes}});
  }

  Json Write(const Operator& op) const {
    Json node = {{"operator", printer.Line(op)}};
    if (estimates != nullptr) {
      node["rows"] = Rounded(estimates->at(&op).rows);
      node["cost"] = Rounded(estimates->at(&op).cost);
    }
    if (actual != nullptr) AddActual(op, node);
    node["subqueries"] = node["inputs"] = Json::array();
    for (const SubplanPtr& subplan : SubplansOf(op)) {
      node["subqueries"].push_back(
          {{"label", printer.At(op).Line(*subplan)}, {"plan", Write(*subplan->root)}});
    }
    for (const OperatorPtr& input : op.inputs()) node["inputs"].push_back(Write(*input));
    return node;
  }
};

Json GroupsOf(const Memo& memo, const CostModel& cost_model) {
  const PlanPrinter printer(AllExpressions(memo));
  const std::vector<GroupCosts> costs = CostGroups(memo, cost_model);
  Json groups = Json::array();
  for (GroupId group = 1; group <= memo.group_count(); ++group) {
    if (memo.Representative(group) != group) continue;
    Json expressions = Json::array();
    for (const auto& [op, origin] : memo.Expressions(group)) {
      const size_t index = expressions.size();
      const auto [rows, cost] = costs[group].expressions[index];
      Json entry = {{"operator", printer.Line(*op)},
                    {"inputs", memo.InputsOf(*op)},
                    {"rows", Rounded(rows)},
                    {"cost", Rounded(cost)},
                    {"winner", index == costs[group].winner}};
      if (!origin.rule.empty())
        entry.update({{"rule", origin.rule}, {"application", origin.application}});
      expressions.push_back(std::move(entry));
    }
    groups.push_back({{"id", group}, {"expressions", std::move(expressions)}});
  }
  return groups;
}

}  // namespace

std::string Optimizer::ReportAsJson(std::string_view query, const Profile* actual) const {
  const Estimates estimates = EstimateBest();
  const Exploration& exploration = search_.exploration();
  Json applications = Json::array();
  for (const Application& application : journal_.applications) {
    const std::string diff = application.Diff();
    applications.push_back({{"number", applications.size() + 1},
                            {"rule", application.rule},
                            {"stage", application.stage},
                            {"diff", SplitLines(diff)}});
  }
  std::optional<EstimateErrors> errors;
  if (actual != nullptr) errors.emplace(*best_, estimates, *actual);
  Json report = {
      {"query", query},
      {"bound_plan", TreeWriter{PlanPrinter(bound_)}.Write(*bound_)},
      {"chosen_plan",
       TreeWriter{PlanPrinter(best_), &estimates, actual, errors ? &*errors : nullptr}.Write(
           *best_)},
      {"total_cost", Rounded(estimates.at(best_.get()).cost)},
      {"memo",
       {{"root", search_.memo().Representative(search_.root())},
        {"iterations", exploration.iterations},
        {"reached_fixpoint", exploration.reached_fixpoint},
        {"spent_budget", exploration.spent_budget},
        {"groups", GroupsOf(search_.memo(), *cost_model_)}}},
      {"applications", std::move(applications)},
  };
  if (errors) report["work"] = errors->work();
  if (errors && actual->milliseconds) report["milliseconds"] = Rounded(*actual->milliseconds);
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace qe
