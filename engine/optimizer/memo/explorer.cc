#include "engine/optimizer/memo/explorer.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"

#include "engine/optimizer/memo/extraction.h"

namespace qe {
namespace {

class Explorer {
 public:
  Explorer(Memo& memo, RuleRunner& runner, size_t budget)
      : memo_(memo), runner_(runner), rules_(runner.RulesOf(kMemo)), budget_(budget) {}

  Exploration Run() {
    Exploration result{budget_};
    while (!result.reached_fixpoint && !Stopped()) {
      ++result.iterations;
      const size_t before = memo_.clock();
      for (GroupId group = 1; group <= memo_.group_count() && !Stopped(); ++group) {
        for (size_t i = 0;
             memo_.Representative(group) == group && i < memo_.Expressions(group).size(); ++i) {
          ExploreExpression(group, OperatorPtr(memo_.Expressions(group)[i].op));
        }
      }
      result.reached_fixpoint = memo_.clock() == before && !Stopped();
    }
    result.spent_budget = budget_ == 0;
    return result;
  }

 private:
  bool Stopped() const { return budget_ == 0 || runner_.AtLimit(); }

  // Rules look one level down, so they find nothing new unless an input's group has changed.
  bool IsDue(const OperatorPtr& op) {
    const auto [entry, is_new] = explored_at_.try_emplace(op, 0);
    const size_t explored_at = std::exchange(entry->second, memo_.clock());
    return is_new || std::ranges::any_of(op->inputs(), [&](const OperatorPtr& input) {
             return memo_.ChangedAt(memo_.GroupOf(*input)) > explored_at;
           });
  }

  void ExploreExpression(GroupId group, const OperatorPtr& op) {
    if (Stopped() || !IsDue(op)) return;
    const auto expand = [&](const OperatorPtr& input) { return FormsOf(*input); };
    for (const Rule* rule : rules_) {
      for (const OperatorPtr& proposal : runner_.Propose(*rule, op, expand)) {
        if (Stopped()) return;
        --budget_;
        // Record the whole plans now, before the proposal changes the memo.
        const OperatorPtr before =
            runner_.wants_details() ? Whole(Matched(*rule, op, *proposal)) : nullptr;
        const OperatorPtr after = runner_.wants_details() ? Whole(proposal) : nullptr;
        const std::optional<Error> fault = runner_.FindFault(*rule, *op, *proposal);
        if (fault ||
            memo_.AddEquivalent(group, proposal, {rule->name, runner_.applications() + 1})) {
          runner_.Applied(*rule, kMemo, before, after);
        }
        if (fault) throw Error(*fault);
      }
    }
  }

  std::vector<OperatorPtr> FormsOf(const Operator& input) const {
    std::vector<OperatorPtr> forms;
    for (const MemoExpression& form : memo_.Expressions(memo_.GroupOf(input)))
      forms.push_back(form.op);
    return forms;
  }

  // `op` over the form of an input that led the rule to `proposal`, found by offering each alone.
  OperatorPtr Matched(const Rule& rule, const OperatorPtr& op, const Operator& proposal) const {
    const auto leads_there = [&](const OperatorPtr& chosen, const OperatorPtr& form) {
      const auto offer = [&](const OperatorPtr& input) {
        return input == chosen ? std::vector{form} : std::vector<OperatorPtr>();
      };
      return std::ranges::any_of(runner_.Propose(rule, op, offer), [&](const OperatorPtr& other) {
        return SamePlan(*other, proposal);
      });
    };
    if (leads_there(nullptr, nullptr)) return op;
    for (const OperatorPtr& chosen : op->inputs()) {
      for (const OperatorPtr& form : FormsOf(*chosen)) {
        if (!leads_there(chosen, form)) continue;
        return MapInputs(op,
                         [&](const OperatorPtr& input) { return input == chosen ? form : input; });
      }
    }
    return op;
  }

  OperatorPtr Whole(const OperatorPtr& plan) const {
    if (plan->As<GroupRef>() != nullptr) return ExtractCanonical(memo_, memo_.GroupOf(*plan));
    return MapInputs(plan, [&](const OperatorPtr& input) { return Whole(input); });
  }

  Memo& memo_;
  RuleRunner& runner_;
  std::vector<const Rule*> rules_;
  size_t budget_;
  absl::flat_hash_map<OperatorPtr, size_t> explored_at_;
};

}  // namespace

Exploration Explore(Memo& memo, RuleRunner& runner, size_t budget) {
  return Explorer(memo, runner, budget).Run();
}

}  // namespace qe
