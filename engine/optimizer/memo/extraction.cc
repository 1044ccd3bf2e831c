#include "engine/optimizer/memo/extraction.h"

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>

#include "engine/base/hash.h"

namespace qe {
namespace {

// An expression over real plans for its input groups.
OperatorPtr Assemble(const Operator& expression, std::vector<OperatorPtr> inputs) {
  return expression.As<GroupRef>() != nullptr ? inputs[0]
                                              : expression.WithInputs(std::move(inputs));
}

class WinnerFinder {
 public:
  WinnerFinder(const Memo& memo, const CostModel& cost_model)
      : memo_(memo), cost_model_(cost_model), winners_(memo.group_count() + 1) {}

  OperatorPtr Extract(GroupId group) {
    const Operator& expression = *WinnerOf(group).expression;
    std::vector<OperatorPtr> inputs;
    for (const GroupId input : memo_.InputsOf(expression)) inputs.push_back(Extract(input));
    return Assemble(expression, std::move(inputs));
  }

  const GroupCosts& CostsOf(GroupId group) { return WinnerOf(group).costs; }

 private:
  struct Winner {
    const Operator* expression = nullptr;
    Estimate estimate;
    GroupCosts costs;
  };

  const Winner& WinnerOf(GroupId group) {
    Winner& winner = winners_[group];
    if (winner.expression != nullptr) return winner;
    for (const MemoExpression& expression : memo_.Expressions(group)) {
      std::vector<const Estimate*> inputs;
      for (const GroupId input : memo_.InputsOf(*expression.op))
        inputs.push_back(&WinnerOf(input).estimate);
      Estimate estimate = cost_model_.EstimateNode(*expression.op, inputs);
      winner.costs.expressions.push_back({estimate.rows, estimate.cost});
      if (winner.expression == nullptr || cost_model_.Prefers(estimate, winner.estimate)) {
        winner.expression = expression.op.get();
        winner.estimate = std::move(estimate);
        winner.costs.winner = winner.costs.expressions.size() - 1;
      }
    }
    return winner;
  }

  const Memo& memo_;
  const CostModel& cost_model_;
  std::vector<Winner> winners_;
};

class Enumerator {
 public:
  Enumerator(const Memo& memo, AlternativeCaps caps)
      : memo_(memo), caps_(caps), plans_(memo.group_count() + 1) {}

  Alternatives Run(GroupId root) {
    result_.plans = Enumerate(root, caps_.total, result_.hit_total_cap);
    return std::move(result_);
  }

 private:
  const std::vector<OperatorPtr>& PlansOf(GroupId group) {
    if (plans_[group].empty())
      plans_[group] = Enumerate(group, caps_.per_group, result_.hit_group_cap);
    return plans_[group];
  }

  std::vector<OperatorPtr> Enumerate(GroupId group, size_t cap, bool& hit_cap) {
    std::vector<OperatorPtr> plans;
    for (const MemoExpression& expression : memo_.Expressions(group)) {
      const std::vector<GroupId> input_groups = memo_.InputsOf(*expression.op);
      size_t combinations = 1;
      for (const GroupId input : input_groups) combinations *= PlansOf(input).size();
      for (size_t combination = 0; combination < combinations; ++combination) {
        if (plans.size() == cap) {
          hit_cap = true;
          return plans;
        }
        // The last input's choice changes fastest.
        std::vector<OperatorPtr> inputs(input_groups.size());
        for (size_t i = inputs.size(), rest = combination; i-- > 0;) {
          const std::vector<OperatorPtr>& choices = PlansOf(input_groups[i]);
          inputs[i] = choices[rest % choices.size()];
          rest /= choices.size();
        }
        plans.push_back(Assemble(*expression.op, std::move(inputs)));
      }
    }
    return plans;
  }

  const Memo& memo_;
  AlternativeCaps caps_;
  std::vector<std::vector<OperatorPtr>> plans_;
  Alternatives result_;
};

// Makes a plan around one expression: a fixed path leads down to it, and all else is drawn by lot.
class Sampler {
 public:
  explicit Sampler(const Memo& memo) : memo_(memo), parents_(memo.group_count() + 1) {}

  std::vector<OperatorPtr> Run(GroupId root, size_t count) {
    Visit(root);
    std::vector<OperatorPtr> plans = {ExtractCanonical(memo_, root)};
    std::unordered_set<OperatorPtr, PlanHash, PlanEqual> known = {plans[0]};
    for (size_t i = 1; i < count; ++i) {
      const Slot& slot =
          slots_[count > slots_.size() ? i % slots_.size() : i * slots_.size() / count];
      OperatorPtr plan = Build(*slot.expression, 0, nullptr);
      for (GroupId group = slot.group; group != root; group = parents_[group].group) {
        plan = Build(*parents_[group].expression, group, plan);
      }
      if (known.insert(plan).second) plans.push_back(std::move(plan));
    }
    return plans;
  }

 private:
  struct Slot {
    GroupId group = 0;
    const Operator* expression = nullptr;
  };

  void Visit(GroupId group) {
    for (const MemoExpression& expression : memo_.Expressions(group)) {
      slots_.push_back({group, expression.op.get()});
      for (const GroupId input : memo_.InputsOf(*expression.op)) {
        if (parents_[input].expression != nullptr) continue;
        parents_[input] = {group, expression.op.get()};
        Visit(input);
      }
    }
  }

  // Builds a plan for `expression` that uses `plan` for the input group `given`.
  OperatorPtr Build(const Operator& expression, GroupId given, const OperatorPtr& plan) {
    std::vector<OperatorPtr> inputs;
    for (const GroupId input : memo_.InputsOf(expression)) {
      const std::vector<MemoExpression>& choices = memo_.Expressions(input);
      lot_ = HashCombine(lot_, input);
      inputs.push_back(input == given ? plan
                                      : Build(*choices[lot_ % choices.size()].op, 0, nullptr));
    }
    return Assemble(expression, std::move(inputs));
  }

  const Memo& memo_;
  std::vector<Slot> slots_;
  std::vector<Slot> parents_;  // By group.
  uint64_t lot_ = 0;
};

}  // namespace

OperatorPtr ExtractCanonical(const Memo& memo, GroupId root) {
  const Operator& first = *memo.Expressions(root).front().op;
  std::vector<OperatorPtr> inputs;
  for (const GroupId input : memo.InputsOf(first)) inputs.push_back(ExtractCanonical(memo, input));
  return Assemble(first, std::move(inputs));
}

OperatorPtr ExtractBest(const Memo& memo, GroupId root, const CostModel& cost_model) {
  return WinnerFinder(memo, cost_model).Extract(memo.Representative(root));
}

std::vector<GroupCosts> CostGroups(const Memo& memo, const CostModel& cost_model) {
  WinnerFinder finder(memo, cost_model);
  std::vector<GroupCosts> costs(memo.group_count() + 1);
  for (GroupId group = 1; group <= memo.group_count(); ++group)
    costs[group] = finder.CostsOf(memo.Representative(group));
  return costs;
}

Alternatives ExtractAlternatives(const Memo& memo, GroupId root, AlternativeCaps caps) {
  root = memo.Representative(root);
  Alternatives alternatives = Enumerator(memo, caps).Run(root);
  if (caps.samples && !alternatives.complete())
    alternatives.plans = Sampler(memo).Run(root, caps.total);
  return alternatives;
}

}  // namespace qe
