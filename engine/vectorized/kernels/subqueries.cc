// An uncorrelated subquery is a constant or a hash set by now. A correlated one is answered row by
// row, from one run of its plan for each distinct outer key.
#include <atomic>
#include <mutex>
#include <unordered_map>

#include "engine/base/hash.h"
#include "engine/vectorized/kernels/nodes.h"

namespace qe::vectorized {
namespace {

// What one run of a subplan has to say.
class Answer {
 public:
  Answer(const Subplan& subplan, const ColumnarBatch& rows) {
    if (subplan.kind == SubqueryKind::kExists) {
      values_.push_back(Value::Boolean(rows.rows > 0));
      return;
    }
    for (size_t row = 0; row < rows.rows; ++row) values_.push_back(rows.columns[0].At(row));
    if (subplan.kind == SubqueryKind::kScalar) values_.resize(1);
    std::ranges::sort(values_,
                      [](const Value& a, const Value& b) { return CompareValues(a, b) < 0; });
  }

  explicit Answer(const Error& error)
      : error_(std::make_unique<Error>(error)), row_error_{.of_subplan = error_.get()} {}

  const RowError* error() const { return error_ == nullptr ? nullptr : &row_error_; }
  size_t size() const { return values_.size(); }
  // Of a scalar subquery or EXISTS.
  const Value& value() const { return values_[0]; }

  Value Contains(const Value& operand, DataType operand_type, DataType member_type) const {
    if (values_.empty()) return Value::Boolean(false);
    const auto compared = [&](CompareOp op, const Value& member) {
      return Compared(op, member, member_type, operand, operand_type);
    };
    const auto nearest = std::ranges::partition_point(
        values_, [&](const Value& member) { return compared(CompareOp::kLess, member).is_true(); });
    // NULLs sort last, and leave open whatever no member settles.
    const Value equal =
        compared(CompareOp::kEqual, nearest == values_.end() ? values_.back() : *nearest);
    return equal.is_false() && values_.back().is_null() ? Value() : equal;
  }

 private:
  std::vector<Value> values_;
  std::unique_ptr<Error> error_;
  RowError row_error_{};
};

// The answers so far, which all threads share.
class Answers {
 public:
  Answers(const Subplan& subplan, const Execution& execution)
      : subplan_(subplan), execution_(execution) {}

  std::shared_ptr<const Answer> For(const std::vector<Value>& key) {
    Entry& entry = EntryOf(key);
    const std::lock_guard lock(entry.mutex);
    if (entry.answer != nullptr) return entry.answer;
    auto answer = std::make_shared<const Answer>(Compute(key));
    // A set for each key could take quadratic memory. Results point only into the other answers.
    const bool is_set = subplan_.kind == SubqueryKind::kIn && subplan_.is_correlated() &&
                        answer->error() == nullptr;
    if (!is_set || members_.fetch_add(answer->size()) < kMostMembersKept) entry.answer = answer;
    return answer;
  }

 private:
  static constexpr size_t kMostMembersKept = size_t{1} << 20;

  struct Entry {
    std::mutex mutex;
    std::shared_ptr<const Answer> answer;
  };

  struct KeyHash {
    size_t operator()(const std::vector<Value>& key) const {
      uint64_t hash = 0;
      for (const Value& value : key) hash = HashCombine(hash, value.Hash());
      return hash;
    }
  };

  Entry& EntryOf(const std::vector<Value>& key) {
    const std::lock_guard lock(mutex_);
    return entries_[key];
  }

  Answer Compute(const std::vector<Value>& key) const {
    if (!subplan_.is_correlated()) return {subplan_, execution_.subplans.at(&subplan_).rows};
    ThreadPool this_thread(1);  // The others have morsels of their own.
    Execution inside{execution_.tables, this_thread, execution_.settings, execution_.subplans,
                     execution_.counts};
    for (size_t i = 0; i < key.size(); ++i)
      inside.outer[subplan_.correlation[i].column.id()] = key[i];
    try {
      return {subplan_, RunSubplan(subplan_, inside)};
    } catch (const Error& error) {
      if (error.category() != ErrorCategory::kRuntime) throw;
      return Answer(error);
    }
  }

  const Subplan& subplan_;
  const Execution& execution_;
  std::atomic<size_t> members_ = 0;
  std::mutex mutex_;
  std::unordered_map<std::vector<Value>, Entry, KeyHash> entries_;
};

Value ValueAt(const Vector& vector, size_t row) {
  if (vector.IsNull(row)) return {};
  return Dispatch(vector.representation,
                  [&]<typename T>() { return ToValue(vector.as<T>()[row]); });
}

ExpressionPtr MakeRowByRow(const Node& node, const Subplan& subplan, Expressions args,
                           const Execution& execution) {
  return MakeExpression(node, [&subplan, args = std::move(args), held = node.representation(),
                               answers =
                                   std::make_unique<Answers>(subplan, execution)](Batch& batch) {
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
    std::vector<Value> key(outer.size());
    for (size_t row = 0; row < batch.rows(); ++row) {
      for (size_t i = 0; i < key.size(); ++i) key[i] = ValueAt(outer[i], row);
      const std::shared_ptr<const Answer> kept = answers->For(key);
      const Answer& answer = *kept;
      errors[row] = is_in && answer.error() == nullptr ? vectors[0].ErrorAt(row) : answer.error();
      if (errors[row] != nullptr) {
        any_failed = true;
      } else if (is_in) {
        store(row,
              answer.Contains(ValueAt(vectors[0], row), args[0]->type(), subplan.column().type()));
      } else {
        store(row, answer.value());
      }
    }
    return Vector{held, values, nulls, any_failed ? errors : nullptr};
  });
}

}  // namespace

ExpressionPtr MakeSubquery(const Node& node, const Subplan& subplan, Expressions args,
                           const Execution& execution) {
  if (!subplan.is_correlated()) {
    const ColumnarBatch& rows = execution.subplans.at(&subplan).rows;
    if (subplan.kind != SubqueryKind::kIn) return MakeConstant(node, Answer(subplan, rows).value());
    // DECIMALs of different scales are equal without being the same integer.
    if (rows.rows > 0 && subplan.column().type().scale == args[0]->type().scale) {
      return MakeSetMembership(node, std::move(args[0]), rows.columns[0],
                               subplan.root->properties().facts()[0].range);
    }
  }
  return MakeRowByRow(node, subplan, std::move(args), execution);
}

}  // namespace qe::vectorized
