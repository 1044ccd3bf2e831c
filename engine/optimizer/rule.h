// A rule is one proof that two plans are equivalent: the same rows, and the same errors.
#pragma once

#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/optimizer/options.h"
#include "engine/plan/operator.h"
#include "engine/plan/properties.h"
#include "engine/plan/subplan.h"

namespace qe {

class CostModel;
class RuleContext;

struct Rule {
  std::string_view name;
  // Every name that `apply` passes to RuleContext::Guard.
  std::vector<std::string_view> guards;
  void (*apply)(const OperatorPtr& op, RuleContext& context);
};

// What a rule sees of its host. Once its pattern has matched, it refuses only by name.
class RuleContext {
 public:
  using Expand = absl::FunctionRef<std::vector<OperatorPtr>(const OperatorPtr&)>;

  RuleContext(const Rule& rule, const OptimizerOptions& options, const CostModel& cost_model,
              Expand expand, bool in_correlated_plan)
      : rule_(rule),
        options_(options),
        cost_model_(cost_model),
        expand_(expand),
        in_correlated_plan_(in_correlated_plan) {}

  // The forms of `input` that are a T: itself in a tree, its group's expressions in the memo.
  template <typename T>
  std::vector<OperatorPtr> Match(const OperatorPtr& input) const {
    std::vector<OperatorPtr> forms = expand_(input);
    std::erase_if(forms, [](const OperatorPtr& form) { return form->As<T>() == nullptr; });
    return forms;
  }

  // A condition without which the rule would be wrong.
  bool Guard(std::string_view name, bool holds) const;
  // A condition without which the rule would only do more than is wanted.
  static bool Policy(std::string_view /*name*/, bool holds) { return holds; }

  void Yield(OperatorPtr equivalent) { yielded_.push_back(std::move(equivalent)); }
  std::vector<OperatorPtr> TakeYielded() { return std::move(yielded_); }

  const CostModel& cost_model() const { return cost_model_; }
  // Whether the root runs once for each outer row, and so perhaps never.
  bool in_correlated_plan() const { return in_correlated_plan_; }

 private:
  const Rule& rule_;
  const OptimizerOptions& options_;
  const CostModel& cost_model_;
  Expand expand_;
  bool in_correlated_plan_;
  std::vector<OperatorPtr> yielded_;
};

// `input` itself if there are no conjuncts. The new Filter is pinned if `input` is.
OperatorPtr Filtered(const OperatorPtr& input, std::vector<ScalarExpr> conjuncts);

// Of a Filter or a Join.
const std::vector<ScalarExpr>& ConjunctsOf(const Operator& op);

}  // namespace qe
