// Groups of equivalent expressions. An expression is an Operator whose inputs are GroupRefs, or a
// bare GroupRef, which says that its group equals a group below it without making a cycle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/plan/model/operator.h"

namespace qe {

// From 1, in order of creation.
using GroupId = uint32_t;

// What put an expression into the memo.
struct Origin {
  std::string_view rule;  // Empty for the bound plan.
  size_t application = 0;
};

struct MemoExpression {
  OperatorPtr op;
  Origin origin;
};

struct PlanHash {
  size_t operator()(const OperatorPtr& op) const { return HashPlan(*op); }
};
struct PlanEqual {
  bool operator()(const OperatorPtr& a, const OperatorPtr& b) const { return SamePlan(*a, *b); }
};

class Memo {
 public:
  // Adds a plan bottom-up, and returns its group. What the memo has already is not added again.
  GroupId Ingest(const OperatorPtr& plan, Origin origin = {});

  // Records that `plan` is equivalent to `group`, and returns whether that was news. If another
  // group has the same expression, the two merge into the one with the smaller id.
  bool AddEquivalent(GroupId group, const OperatorPtr& plan, Origin origin);

  // Groups that lost a merge count too; they stay as aliases.
  GroupId group_count() const { return static_cast<GroupId>(groups_.size()); }
  GroupId Representative(GroupId group) const;
  // In order of insertion.
  const std::vector<MemoExpression>& Expressions(GroupId group) const {
    return At(group).expressions;
  }
  GroupId GroupOf(const Operator& ref) const { return Representative(ref.As<GroupRef>()->group); }
  // The groups that an expression stands on.
  std::vector<GroupId> InputsOf(const Operator& expression) const;

  // Rises with every change; ChangedAt is its value at the group's last one.
  size_t clock() const { return clock_; }
  size_t ChangedAt(GroupId group) const { return At(group).changed_at; }

  // Throws an `internal` error if the structure is broken.
  void CheckInvariants() const;

 private:
  struct Group {
    GroupId merged_into;  // Itself, for a representative.
    OperatorPtr ref;
    std::vector<MemoExpression> expressions;
    size_t changed_at = 0;
  };

  const Group& At(GroupId group) const { return groups_[Representative(group) - 1]; }
  Group& At(GroupId group) { return groups_[Representative(group) - 1]; }
  OperatorPtr Shallow(const OperatorPtr& plan, Origin origin);
  bool Reaches(const std::vector<GroupId>& from, GroupId to) const;
  bool Place(GroupId group, MemoExpression expression);
  void Merge(GroupId a, GroupId b);
  void HandDown(GroupId upper, GroupId lower, const OperatorPtr& op);

  std::vector<Group> groups_;
  // Only ever looked up, so its order cannot show.
  std::unordered_map<OperatorPtr, GroupId, PlanHash, PlanEqual> owners_;
  // Expressions that a merge showed another group to have too, and the groups they were in.
  std::vector<std::pair<GroupId, MemoExpression>> duplicates_;
  size_t clock_ = 0;
};

}  // namespace qe
