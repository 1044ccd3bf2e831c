#include "engine/optimizer/memo/memo.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/base/error.h"
#include "engine/plan/properties/properties.h"

namespace qe {

GroupId Memo::Representative(GroupId group) const {
  Check(group >= 1 && group <= groups_.size(), "a group id names a group");
  while (groups_[group - 1].merged_into != group) group = groups_[group - 1].merged_into;
  return group;
}

std::vector<GroupId> Memo::InputsOf(const Operator& expression) const {
  if (expression.As<GroupRef>() != nullptr) return {GroupOf(expression)};
  std::vector<GroupId> inputs;
  for (const OperatorPtr& input : expression.inputs()) inputs.push_back(GroupOf(*input));
  return inputs;
}

// The top of `plan` as an expression over representatives; the rest of it is ingested.
OperatorPtr Memo::Shallow(const OperatorPtr& plan, Origin origin) {
  if (plan->As<GroupRef>() != nullptr) return At(GroupOf(*plan)).ref;
  return MapInputs(plan, [&](const OperatorPtr& input) { return At(Ingest(input, origin)).ref; });
}

GroupId Memo::Ingest(const OperatorPtr& plan, Origin origin) {
  if (plan->As<GroupRef>() != nullptr) return GroupOf(*plan);
  const OperatorPtr op = Shallow(plan, origin);
  const auto [owner, is_new] = owners_.try_emplace(op, group_count() + 1);
  if (is_new) {
    const GroupRef ref{owner->second, plan->shared_properties()};
    groups_.push_back({ref.group, op->With(ref, {}), {{op, origin}}, ++clock_});
  }
  return owner->second;
}

bool Memo::Reaches(const std::vector<GroupId>& from, GroupId to) const {
  std::vector<bool> seen(groups_.size() + 1);
  std::vector<GroupId> pending = from;
  while (!pending.empty()) {
    const GroupId group = pending.back();
    pending.pop_back();
    if (group == to) return true;
    if (seen[group]) continue;
    seen[group] = true;
    for (const MemoExpression& expression : Expressions(group)) {
      const Operator& op = *expression.op;
      if (op.As<GroupRef>() != nullptr) pending.push_back(GroupOf(op));
      for (const OperatorPtr& input : op.inputs()) pending.push_back(GroupOf(*input));
    }
  }
  return false;
}

bool Memo::Place(GroupId group, MemoExpression expression) {
  group = Representative(group);
  expression.op = Shallow(expression.op, expression.origin);
  const auto found = owners_.find(expression.op);
  if (found == owners_.end()) {
    // An expression over its own group says nothing, and could never be extracted.
    if (Reaches(InputsOf(*expression.op), group)) return false;
    owners_.emplace(expression.op, group);
    At(group).expressions.push_back(std::move(expression));
    At(group).changed_at = ++clock_;
    return true;
  }
  const GroupId owner = found->second;
  if (owner == group) return false;
  // Merging a group with one below it would make a cycle.
  if (Reaches({group}, owner)) return Place(group, {At(owner).ref, expression.origin});
  if (!Reaches({owner}, group)) {
    Merge(group, owner);
  } else if (At(group).expressions.empty()) {
    HandDown(owner, group, expression.op);
  } else {
    return Place(owner, {At(group).ref, expression.origin});
  }
  return true;
}

// A merge took `lower`'s last expression for a duplicate of one in `upper`. It goes back, and a
// reference to `lower` takes its place in `upper`, which so keeps its canonical plan.
void Memo::HandDown(GroupId upper, GroupId lower, const OperatorPtr& op) {
  const OperatorPtr& ref = At(lower).ref;
  const auto find_in = [&](GroupId group, const OperatorPtr& wanted) {
    return std::ranges::find_if(At(group).expressions, [&](const MemoExpression& expression) {
      return SamePlan(*expression.op, *wanted);
    });
  };
  if (const auto holder = owners_.find(ref); holder != owners_.end()) {
    const auto earlier = find_in(holder->second, ref);
    duplicates_.emplace_back(holder->second, *earlier);
    At(holder->second).expressions.erase(earlier);
  }
  const auto twin = find_in(upper, op);
  At(lower).expressions.push_back(*twin);
  twin->op = ref;
  owners_[op] = lower;
  owners_[ref] = upper;
  At(upper).changed_at = At(lower).changed_at = ++clock_;
}

void Memo::Merge(GroupId a, GroupId b) {
  const auto [winner, loser] = std::minmax(a, b);
  for (MemoExpression& expression : std::exchange(At(loser).expressions, {})) {
    owners_[expression.op] = winner;
    At(winner).expressions.push_back(std::move(expression));
  }
  At(winner).changed_at = ++clock_;
  groups_[loser - 1].merged_into = winner;

  // Expressions over the loser now stand on the winner, where some turn out to be duplicates.
  const auto is_loser = [loser = loser](const OperatorPtr& op) {
    return op->As<GroupRef>() != nullptr && op->As<GroupRef>()->group == loser;
  };
  for (GroupId id = 1; id <= group_count(); ++id) {
    std::vector<MemoExpression>& expressions = groups_[id - 1].expressions;
    for (MemoExpression& expression : expressions) {
      if (!is_loser(expression.op) && std::ranges::none_of(expression.op->inputs(), is_loser))
        continue;
      owners_.erase(expression.op);
      expression.op = Shallow(expression.op, expression.origin);
      groups_[id - 1].changed_at = clock_;
      const auto [owner, is_new] = owners_.try_emplace(expression.op, id);
      if (is_new) continue;
      // The older group keeps the expression, so that the bound plan stays first in it.
      const GroupId other = owner->second;
      duplicates_.emplace_back(std::max(other, id), expression);
      if (other <= id) {
        expression.op = nullptr;
        continue;
      }
      owner->second = id;
      std::erase_if(groups_[other - 1].expressions,
                    [&](const MemoExpression& twin) { return SamePlan(*twin.op, *expression.op); });
    }
    std::erase_if(expressions,
                  [](const MemoExpression& expression) { return expression.op == nullptr; });
  }
}

bool Memo::AddEquivalent(GroupId group, const OperatorPtr& plan, Origin origin) {
  const bool changed = Place(group, {plan, origin});
  while (!duplicates_.empty()) {
    for (auto& [holder, expression] : std::exchange(duplicates_, {}))
      Place(holder, std::move(expression));
  }
  return changed;
}

void Memo::CheckInvariants() const {
  enum State : uint8_t { kUnseen, kOpen, kDone };
  std::vector<State> states(groups_.size() + 1, kUnseen);
  size_t expression_count = 0;
  const std::function<void(GroupId)> visit = [&](GroupId id) {
    Check(states[id] != kOpen, "groups form no cycle");
    if (states[id] == kDone) return;
    states[id] = kOpen;
    const Group& group = At(id);
    Check(!group.expressions.empty(), "a representative has an expression");
    for (const MemoExpression& expression : group.expressions) {
      ++expression_count;
      const auto owner = owners_.find(expression.op);
      Check(owner != owners_.end() && owner->second == id,
            "the index points at an expression's group");
      for (const OperatorPtr& input : expression.op->inputs()) {
        Check(input->As<GroupRef>() != nullptr && input == At(GroupOf(*input)).ref,
              "an expression's inputs are representatives");
      }
      const Properties& properties = group.ref->properties();
      Check(expression.op->columns().size() == properties.columns().size() &&
                std::ranges::all_of(expression.op->columns(),
                                    [&](const Column& column) { return properties.Has(column); }),
            "a group's expressions have the same columns");
      for (const GroupId input : InputsOf(*expression.op)) visit(input);
    }
    states[id] = kDone;
  };
  for (GroupId id = 1; id <= group_count(); ++id) {
    const Group& group = groups_[id - 1];
    if (group.merged_into == id) {
      visit(id);
    } else {
      Check(group.merged_into < id && group.expressions.empty(), "the smaller id wins a merge");
    }
  }
  Check(expression_count == owners_.size(), "the index holds nothing else");
}

}  // namespace qe
