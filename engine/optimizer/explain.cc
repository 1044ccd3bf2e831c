// The text of EXPLAIN. It holds no address, timing or locale's number, so goldens can pin it.
#include <map>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/text/printer.h"

namespace qe {
namespace {

std::string Wrapped(const std::vector<Application>& applications) {
  constexpr size_t kWidth = 96;
  std::string text;
  size_t line_start = 0;
  for (const Application& application : applications) {
    const std::string_view name = application.rule;
    if (text.size() - line_start + name.size() > kWidth) {
      text += ",\n";
      line_start = text.size();
    } else if (!text.empty()) {
      text += ", ";
    }
    text += name;
  }
  return (applications.empty() ? "none" : text) + '\n';
}

}  // namespace

Estimates Optimizer::EstimateBest() const {
  Estimates estimates;
  cost_model_->EstimateTree(*best_, estimates);
  ForEachOperator(*best_, [&](const Operator& op) {
    for (const SubplanPtr& subplan : SubplansOf(op))
      cost_model_->EstimateTree(*subplan->root, estimates);
  });
  return estimates;
}

std::string Optimizer::Report(const RowCounts* actual) const {
  const Memo& memo = search_.memo();
  const Exploration& exploration = search_.exploration();
  size_t groups = 0;
  for (GroupId id = 1; id <= memo.group_count(); ++id)
    groups += memo.Representative(id) == id ? 1 : 0;
  std::string search = fmt::format("groups={} iterations={} reached_fixpoint={}\n", groups,
                                   exploration.iterations, exploration.reached_fixpoint);
  if (exploration.spent_budget) {
    search += fmt::format("the budget of {} steps ended the search\n", exploration.budget);
  }

  const Estimates estimates = EstimateBest();
  const std::string chosen = PlanPrinter(best_).Tree(*best_, [&](const Operator& op) {
    return fmt::format(" rows={:.2f} cost={:.2f}{}", estimates.at(&op).rows, estimates.at(&op).cost,
                       actual == nullptr ? "" : fmt::format(" actual={}", RowsOf(op, *actual)));
  });
  return fmt::format("bound plan:\n{}memo:\n{}fired rules:\n{}chosen plan:\n{}total cost: {:.2f}\n",
                     Indented(PrintTree(bound_)), Indented(search),
                     Indented(Wrapped(journal_.applications)), Indented(chosen),
                     estimates.at(best_.get()).cost);
}

}  // namespace qe
