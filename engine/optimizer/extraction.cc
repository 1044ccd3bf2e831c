#include "engine/optimizer/extraction.h"

#include <optional>
#include <utility>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/plan/printer.h"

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

 private:
  struct Winner {
    const Operator* expression = nullptr;
    Estimate estimate;
  };

  const Winner& WinnerOf(GroupId group) {
    Winner& winner = winners_[group];
    if (winner.expression != nullptr) return winner;
    for (const MemoExpression& expression : memo_.Expressions(group)) {
      std::vector<const Estimate*> inputs;
      for (const GroupId input : memo_.InputsOf(*expression.op))
        inputs.push_back(&WinnerOf(input).estimate);
      Estimate estimate = cost_model_.EstimateNode(*expression.op, inputs);
      if (winner.expression == nullptr || estimate.cost < winner.estimate.cost) {
        winner = {expression.op.get(), std::move(estimate)};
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

Alternatives ExtractAlternatives(const Memo& memo, GroupId root, AlternativeCaps caps) {
  return Enumerator(memo, caps).Run(memo.Representative(root));
}

std::string PrintMemo(const Memo& memo, GroupId root) {
  const PlanPrinter printer(ExtractCanonical(memo, root));
  std::string text = fmt::format("memo root={}\n", memo.Representative(root));
  for (GroupId group = 1; group <= memo.group_count(); ++group) {
    if (memo.Representative(group) != group) {
      text += fmt::format("group {} -> representative {}\n", group, memo.Representative(group));
      continue;
    }
    text += fmt::format("group {}\n", group);
    for (const auto& [op, origin] : memo.Expressions(group)) {
      text += "  " + printer.Line(*op);
      if (!op->inputs().empty()) {
        text += fmt::format(" inputs=[{}]", Joined(memo.InputsOf(*op), ", ",
                                                   [](GroupId id) { return std::to_string(id); }));
      }
      if (!origin.rule.empty()) text += fmt::format(" by={}#{}", origin.rule, origin.application);
      text += '\n';
    }
  }
  return text;
}

}  // namespace qe
