// The text of EXPLAIN. It holds no address, timing or locale's number, so goldens can pin it.
#include <map>

#include "fmt/core.h"

#include "engine/optimizer/optimizer.h"
#include "engine/plan/printer.h"

namespace qe {
namespace {

std::string Indented(std::string_view lines) {
  std::string text;
  for (const char c : lines) {
    if (text.empty() || text.back() == '\n') text += "  ";
    text += c;
  }
  return text;
}

std::string Wrapped(const std::vector<std::string_view>& names) {
  constexpr size_t kWidth = 96;
  std::string text;
  size_t line_start = 0;
  for (const std::string_view name : names) {
    if (text.size() - line_start + name.size() > kWidth) {
      text += ",\n";
      line_start = text.size();
    } else if (!text.empty()) {
      text += ", ";
    }
    text += name;
  }
  return (names.empty() ? "none" : text) + '\n';
}

}  // namespace

std::string Optimizer::Report() const {
  const Memo& memo = search_.memo();
  const Exploration& exploration = search_.exploration();
  size_t groups = 0;
  for (GroupId id = 1; id <= memo.group_count(); ++id)
    groups += memo.Representative(id) == id ? 1 : 0;
  std::string search = fmt::format("groups={} iterations={} reached_fixpoint={}\n", groups,
                                   exploration.iterations, exploration.reached_fixpoint);
  if (exploration.spent_budget) {
    search += fmt::format("the budget of {} steps ended the search\n", options_.exploration_budget);
  }

  std::map<const Operator*, Estimate> estimates;
  const double total = cost_model_->EstimateTree(*best_, estimates).cost;
  ForEachOperator(*best_, [&](const Operator& op) {
    for (const SubplanPtr& subplan : SubplansOf(op))
      cost_model_->EstimateTree(*subplan->root, estimates);
  });
  const std::string chosen = PlanPrinter(best_).Tree(*best_, [&](const Operator& op) {
    return fmt::format(" rows={:.2f} cost={:.2f}", estimates[&op].rows, estimates[&op].cost);
  });
  return fmt::format("bound plan:\n{}memo:\n{}fired rules:\n{}chosen plan:\n{}total cost: {:.2f}\n",
                     Indented(PrintTree(bound_)), Indented(search),
                     Indented(Wrapped(applications_)), Indented(chosen), total);
}

}  // namespace qe
