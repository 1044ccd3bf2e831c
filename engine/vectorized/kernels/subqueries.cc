// An uncorrelated subquery is a few constants or a hash set by now. A correlated one is answered
// row by row, from one run of its plan for each distinct outer key.
#include <algorithm>

#include "engine/vectorized/kernels/nodes.h"
#include "engine/vectorized/per_key.h"

namespace qe::vectorized {
namespace {

bool IsLess(const Value& a, const Value& b) { return CompareValues(a, b) < 0; }

// What one run of a subplan has to say.
class Answer {
 public:
  Answer(const expr::Subquery& subquery, const ColumnarBatch& rows) {
    if (subquery.plan->kind == SubqueryKind::kExists) {
      values_.push_back(Value::Boolean(rows.rows > 0));
      return;
    }
    for (size_t row = 0; row < rows.rows; ++row) values_.push_back(rows.columns[0].At(row));
    if (subquery.plan->kind == SubqueryKind::kScalar) values_.resize(1);
    if (subquery.op == CompareOp::kEqual) {
      std::ranges::sort(values_, IsLess);
    } else {
      KeepExtremes();
    }
  }

  explicit Answer(const Error& error)
      : error_(std::make_unique<Error>(error)), row_error_{.of_subplan = error_.get()} {}

  const RowError* error() const { return error_ == nullptr ? nullptr : &row_error_; }
  size_t size() const { return values_.size(); }
  // The values in ascending order, with NULLs last. A scalar subquery or EXISTS has one value.
  const CountedVector<Value>& values() const { return values_; }

  // `operand op ANY (values)`.
  Value Any(CompareOp op, const Value& operand, DataType operand_type, DataType type) const {
    std::span<const Value> members = values_;
    if (op == CompareOp::kEqual && !members.empty()) {
      const auto nearest = std::ranges::partition_point(members, [&](const Value& member) {
        return Compared(CompareOp::kLess, member, type, operand, operand_type).is_true();
      });
      members = {nearest == members.end() ? &members.back() : &*nearest, 1};
    }
    for (const Value& member : members) {
      Value result = Compared(op, operand, operand_type, member, type);
      if (!result.is_false()) return result;
    }
    // A NULL leaves open whatever no member settles.
    return !values_.empty() && values_.back().is_null() ? Value() : Value::Boolean(false);
  }

 private:
  // If any value satisfies an inequality, then the least or the greatest does.
  void KeepExtremes() {
    const bool has_null = std::erase_if(values_, std::mem_fn(&Value::is_null)) > 0;
    if (!values_.empty()) {
      const auto [least, greatest] = std::ranges::minmax_element(values_, IsLess);
      values_ = {*least, *greatest};
    }
    if (has_null) values_.emplace_back();
  }

  CountedVector<Value> values_;
  std::unique_ptr<Error> error_;
  RowError row_error_{};
};

class Answers {
 public:
  Answers(const expr::Subquery& subquery, const Execution& execution)
      : subquery_(subquery),
        execution_(execution),
        runner_(*subquery.plan, execution),
        known_(execution.settings) {}

  std::shared_ptr<const Answer> For(const OuterKey& key) {
    return known_.For(key, [&]() -> Answer {
      if (key.empty()) return {subquery_, execution_.subplans.at(subquery_.plan.get()).rows};
      try {
        return {subquery_, runner_.Run(key)};
      } catch (const Error& error) {
        if (error.category() != ErrorCategory::kRuntime) throw;
        return Answer(error);
      }
    });
  }

 private:
  expr::Subquery subquery_;
  const Execution& execution_;
  SubplanRunner runner_;
  PerKey<Answer> known_;
};

ExpressionPtr MakeRowByRow(const Node& node, const expr::Subquery& subquery, Expressions args,
                           const Execution& execution) {
  return MakeExpression(node, [subquery, args = std::move(args), held = node.representation(),
                               answers =
                                   std::make_unique<Answers>(subquery, execution)](Batch& batch) {
    const Subplan& subplan = *subquery.plan;
    const std::span<const Vector> vectors = EvaluateEach(args, batch);
    const std::span<const Vector> outer = vectors.last(subplan.correlation.size());
    const bool is_in = subplan.kind == SubqueryKind::kIn;
    void* values = Dispatch(
        held, [&]<typename T>() -> void* { return batch.arena().Filled(batch.rows(), T()); });
    auto* nulls = batch.arena().Filled<uint8_t>(batch.rows(), 1);
    auto** errors = batch.arena().Allocate<const RowError*>(batch.rows());
    const auto store = [&](size_t row, const Value& value) {
      if (value.is_null()) return;
      nulls[row] = 0;
      Dispatch(held, [&]<typename T>() { static_cast<T*>(values)[row] = FromValue<T>(value); });
    };
    bool any_failed = false;
    for (size_t row = 0; row < batch.rows(); ++row) {
      const std::shared_ptr<const Answer> answer = answers->For(OuterKeyAt(outer, row));
      errors[row] = is_in && answer->error() == nullptr ? vectors[0].ErrorAt(row) : answer->error();
      if (errors[row] != nullptr) {
        any_failed = true;
      } else if (is_in) {
        store(row, answer->Any(subquery.op, vectors[0].At(row), args[0]->type(),
                               subplan.column().type()));
      } else {
        store(row, answer->values()[0]);
      }
    }
    return Vector{held, values, nulls, any_failed ? errors : nullptr};
  });
}

}  // namespace

ExpressionPtr MakeSubquery(const Node& node, const expr::Subquery& subquery, Expressions args,
                           Site site) {
  const Subplan& subplan = *subquery.plan;
  if (subplan.is_correlated()) return MakeRowByRow(node, subquery, std::move(args), site.execution);
  const ColumnarBatch& rows = site.execution.subplans.at(&subplan).rows;
  if (subplan.kind != SubqueryKind::kIn)
    return MakeConstant(node, Answer(subquery, rows).values()[0]);
  const DataType type = subplan.column().type();
  if (rows.rows > 0 && subquery.op != CompareOp::kEqual) {
    const Answer extremes(subquery, rows);
    for (const Value& value : extremes.values())
      args.push_back(Compile(MakeLiteral(value, type), site));
    return MakeAnyComparison(node, subquery.op, std::move(args));
  }
  // DECIMALs of different scales are equal without being the same integer.
  if (rows.rows > 0 && type.scale == args[0]->type().scale) {
    return MakeSetMembership(node, std::move(args[0]), rows.columns[0],
                             subplan.root->properties().facts()[0].range, site.execution.threads());
  }
  return MakeRowByRow(node, subquery, std::move(args), site.execution);
}

}  // namespace qe::vectorized
