// The function that array_transform or array_filter applies to each item of a list.
//
// A lambda is closed: its body reads only its own parameters. These are the item, its position, and
// one for each value from outside, which the ForEachItem node passes as an argument:
//
//   array_transform(t.l, x -> x + t.n)      transform(col(t.l), col(t.n): col(item) + col(arg1))
//
// So to a rule the node is just a function of its arguments, and no rule meets a bound variable.
#pragma once

#include <span>
#include <vector>

#include "engine/plan/model/operator.h"

namespace qe {

class Lambda {
 public:
  // The parameters before the captured values.
  static constexpr size_t kOwnParameters = 2;

  // The parameters of a lambda that is applied to these arguments, of which the first is a list.
  // Their ids are the same in every lambda, so equal lambdas compare equal.
  static std::vector<Column> ParametersFor(std::span<const ScalarExpr> args);

  Lambda(const std::vector<Column>& parameters, const ScalarExpr& body);

  // An operator that computes the body from an input with the parameters for its columns. Whatever
  // checks, bounds or runs an operator's expression does the same for the body with this.
  const Operator& owner() const { return *owner_; }
  const std::vector<Column>& parameters() const { return owner_->input()->columns(); }
  const ScalarExpr& body() const { return owner_->As<Project>()->items[0].expr; }

 private:
  OperatorPtr owner_;
};

// `body` reads the columns that ParametersFor gives for `args`.
ScalarExpr MakeForEachItem(std::vector<ScalarExpr> args, const ScalarExpr& body, bool filters,
                           Span span);

}  // namespace qe
