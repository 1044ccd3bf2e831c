// Plans as text, one operator a line. docs/plan-text.md describes it; reader.h reads it back.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

#include "engine/plan/operator.h"

namespace qe {

class PlanPrinter {
 public:
  // Works out which columns need a `#N` after their name, for any part of these plans.
  explicit PlanPrinter(std::span<const OperatorPtr> plans);
  explicit PlanPrinter(const OperatorPtr& plan) : PlanPrinter(std::span(&plan, 1)) {}

  std::string Label(const Column& column) const;
  std::string Expr(const ScalarExpr& expr) const;
  // Separated by commas.
  std::string Exprs(std::span<const ScalarExpr> exprs) const;
  // The operator alone, without its inputs; Line adds its order permission.
  std::string Fields(const Operator& op) const;
  std::string Line(const Operator& op) const;

  using Annotate = std::function<std::string(const Operator&)>;
  // What `annotate` returns ends that operator's line.
  std::string Tree(const Operator& root, const Annotate& annotate = nullptr) const;

 private:
  std::string Item(const ProjectItem& item) const;
  std::string Operand(const ScalarExpr& expr) const;
  void AppendTree(const Operator& op, size_t depth, const Annotate& annotate,
                  std::string& text) const;

  std::map<ColumnId, size_t> suffixes_;
};

inline std::string PrintTree(const OperatorPtr& root) { return PlanPrinter(root).Tree(*root); }

// "table t(a BIGINT NOT NULL, ...)", for a plan's header.
std::string PrintTableDefinition(const TableSchema& table);

}  // namespace qe
