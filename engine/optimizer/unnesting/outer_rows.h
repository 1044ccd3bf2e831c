// The rows for which a correlated subquery runs: the left input of the join that replaces it.
#pragma once

#include <string>
#include <vector>

#include "engine/optimizer/rule.h"

namespace qe {

class OuterRows {
 public:
  // `keys` are the columns of `rows` that the subquery reads.
  OuterRows(OperatorPtr rows, std::vector<Column> keys, RuleContext& context)
      : rows_(std::move(rows)), keys_(std::move(keys)), context_(context) {}

  const OperatorPtr& rows() const { return rows_; }
  const std::vector<Column>& keys() const { return keys_; }

  // Returns a plan for each distinct combination of the keys, in new columns. The outer rows then
  // have several readers, so Joined shares them through a With.
  OperatorPtr Domain();

  // Joins the outer rows with `right`, which may contain any number of results of Domain.
  OperatorPtr Joined(Join join, OperatorPtr right, Span span, Order order) const;

 private:
  OperatorPtr Read(const std::vector<Column>& outputs, const std::vector<Column>& sources,
                   Order order) const;

  OperatorPtr rows_;
  std::vector<Column> keys_;
  RuleContext& context_;
  std::string name_;  // The With's name. Empty while there is no domain.
};

}  // namespace qe
