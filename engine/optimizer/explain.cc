// The text of EXPLAIN. It holds no address, timing or locale's number, so goldens can pin it.
#include <map>
#include <optional>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/optimizer/estimate_errors.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/text/printer.h"

namespace qe {
namespace {

std::string ErrorText(const EstimateError& error) {
  const std::string factor = fmt::format("{:.1f}x", error.factor);
  return factor == "1.0x" ? factor : factor + (error.is_too_low ? "-low" : "-high");
}

// What the run adds to an operator's line.
std::string ActualFields(const Operator& op, const Profile& profile, const EstimateErrors& errors) {
  const OperatorProfile done = profile.Of(op);
  if (done.runs == 0) return " actual=0 not-run";
  std::string text = fmt::format(" actual={}", done.rows);
  if (done.runs > 1) text += fmt::format(" runs={}", done.runs);
  if (done.tested_pairs > 0) text += fmt::format(" pairs={}", done.tested_pairs);
  const std::optional<EstimateError> error = errors.Of(op);
  text += error ? " error=" + ErrorText(*error) : " cut-short";
  if (!profile.milliseconds || LanguageOf(op) != Language::kSql) return text;
  return text + fmt::format(" time={:.2f}ms memory={:.2f}MiB", done.milliseconds,
                            static_cast<double>(done.peak_bytes) / (1 << 20));
}

std::string RunSummary(const Profile& profile, const EstimateErrors& errors,
                       const PlanPrinter& printer) {
  std::string text = fmt::format("work: {} rows\n", errors.work());
  if (profile.milliseconds) text += fmt::format("time: {:.2f} ms\n", *profile.milliseconds);
  const Operator* origin = errors.origin();
  if (origin == nullptr)
    return text + fmt::format("misestimate: none of {}x or more\n", EstimateErrors::kLargeFactor);
  return text + fmt::format("misestimate: {} at {}\n", ErrorText(errors.Of(*origin).value()),
                            printer.Fields(*origin));
}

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

// The search does without samples where they cannot change the plan, but a reader wants them.
Estimates Optimizer::EstimateBest() const {
  if (report_model_ == nullptr) report_model_ = MakeCostModel(options_.cost_model, Sampling::kOn);
  Estimates estimates;
  report_model_->EstimateTree(*best_, estimates);
  ForEachOperator(*best_, [&](const Operator& op) {
    for (const SubplanPtr& subplan : SubplansOf(op))
      report_model_->EstimateTree(*subplan->root, estimates);
  });
  return estimates;
}

std::string Optimizer::Report(const Profile* actual) const {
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
  std::optional<EstimateErrors> errors;
  if (actual != nullptr) errors.emplace(*best_, estimates, *actual);
  const PlanPrinter printer(best_);
  const std::string chosen = printer.Tree(*best_, [&](const Operator& op) {
    return fmt::format(" rows={:.2f} cost={:.2f}{}", estimates.at(&op).rows, estimates.at(&op).cost,
                       errors ? ActualFields(op, *actual, *errors) : "");
  });
  return fmt::format(
      "bound plan:\n{}memo:\n{}fired rules:\n{}chosen plan:\n{}total cost: {:.2f}\n{}",
      Indented(PrintTree(bound_)), Indented(search), Indented(Wrapped(journal_.applications)),
      Indented(chosen), estimates.at(best_.get()).cost,
      errors ? RunSummary(*actual, *errors, printer) : "");
}

}  // namespace qe
