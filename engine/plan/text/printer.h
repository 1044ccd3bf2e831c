// Plans as text, one operator a line, which reader.h reads back. See docs/reference/plan-text.md.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

#include "engine/plan/model/subplan.h"

namespace qe {

class PlanPrinter {
 public:
  // Works out which columns need a `#N` after their name, for any part of these plans.
  explicit PlanPrinter(std::span<const OperatorPtr> plans);
  explicit PlanPrinter(const OperatorPtr& plan) : PlanPrinter(std::span(&plan, 1)) {}

  // Prints no `#N`, and so needs nothing of a plan to be valid.
  PlanPrinter() = default;

  // Text that has all of a subplan's structure, and none of its ids or positions.
  static std::string Fingerprint(const Subplan& subplan);

  // Returns a printer for the expressions of `op`. Its subplans are numbered from 1, so that the
  // text does not depend on which of them other operators share.
  PlanPrinter At(const Operator& op) const;

  std::string Label(const Column& column) const;
  std::string Expr(const ScalarExpr& expr) const;
  // Separated by commas.
  std::string Exprs(std::span<const ScalarExpr> exprs) const;
  // The operator alone, without its inputs; Line adds its order permission.
  std::string Fields(const Operator& op) const;
  std::string Line(const Operator& op) const;
  // The line that stands between a subplan and its owner. This printer must come from At(owner).
  std::string Line(const Subplan& subplan) const;

  using Annotate = std::function<std::string(const Operator&)>;
  // What `annotate` returns ends that operator's line.
  std::string Tree(const Operator& root, const Annotate& annotate = nullptr,
                   size_t depth = 0) const;

 private:
  void TellApart(const Operator& op, size_t& suffixes_used);
  size_t NumberOf(const Subplan& subplan) const;
  std::string OwnFields(const Operator& op) const;

  std::string Reference(const expr::ColumnRef& ref) const;
  std::string Subquery(const ScalarExpr& expr, const expr::Subquery& subquery) const;
  std::string Item(const ProjectItem& item) const;
  std::string Call(const AggregateCall& call) const;
  std::string Call(const WindowCall& call) const;
  std::string Keys(std::span<const SortKey> keys) const;
  std::string Items(std::span<const SetItem> items) const;
  std::string Operand(const ScalarExpr& expr) const;
  void AppendTree(const Operator& op, size_t depth, const Annotate& annotate,
                  std::string& text) const;

  std::shared_ptr<std::map<ColumnId, size_t>> suffixes_ =
      std::make_shared<std::map<ColumnId, size_t>>();
  std::vector<SubplanPtr> subplans_;
  bool prints_positions_ = true;
};

inline std::string PrintTree(const OperatorPtr& root) { return PlanPrinter(root).Tree(*root); }

}  // namespace qe
