// The memo holds many equivalent plans at once, and stores the parts that they share only once.
//
// A group is a set of expressions that all compute the same table. An expression is one Operator
// whose inputs are GroupRefs, so it stands for every plan made by choosing an expression from each
// input group. Rules add expressions, and extraction.h makes the choices. After JoinCommuteRule
// has fired, the memo of `SELECT a.x FROM a JOIN b ON a.k = b.k` holds two plans:
//
//   group 1   Scan a
//   group 2   Scan b
//   group 3   InnerJoin(1, 2)   InnerJoin(2, 1)
//   group 4   Project(3)
//
// The bound plan goes in first, and following each group's first expression gives it back: it is
// the canonical plan. Two groups that turn out to share an expression merge. The one with the
// smaller id becomes the representative, and the other id stays valid as an alias of it. Merging a
// group with one below it would make a cycle, as when a Filter proves to keep every row. The upper
// group then gets a bare GroupRef to the lower one as an expression.
//
// A Search owns one Memo. Operators are immutable and shared, so an extracted plan may outlive the
// memo. The reference that Expressions returns is valid only until the memo next changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/plan/model/operator.h"

namespace qe {

// Groups are numbered from 1, in order of creation.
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

  // Includes the groups that lost a merge, which stay as aliases.
  GroupId group_count() const { return static_cast<GroupId>(groups_.size()); }
  GroupId Representative(GroupId group) const;
  // The group's expressions, in order of insertion.
  const std::vector<MemoExpression>& Expressions(GroupId group) const {
    return At(group).expressions;
  }
  GroupId GroupOf(const Operator& ref) const { return Representative(ref.As<GroupRef>()->group); }
  // The representatives of the groups that an expression reads.
  std::vector<GroupId> InputsOf(const Operator& expression) const;

  // The clock rises with every change to the memo. ChangedAt gives its value at a group's last
  // change.
  size_t clock() const { return clock_; }
  size_t ChangedAt(GroupId group) const { return At(group).changed_at; }

  // Throws an `internal` error if the structure is broken.
  void CheckInvariants() const;

 private:
  struct Group {
    GroupId merged_into;  // A representative has its own id here.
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
  // The group of each expression. It is never iterated, so its order cannot affect a plan.
  std::unordered_map<OperatorPtr, GroupId, PlanHash, PlanEqual> owners_;
  // After a merge, two groups may hold the same expression. One copy waits here, with the group
  // that it was taken from, until AddEquivalent places it again.
  std::vector<std::pair<GroupId, MemoExpression>> duplicates_;
  size_t clock_ = 0;
};

}  // namespace qe
