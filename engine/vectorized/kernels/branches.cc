// CASE and COALESCE. Each branch runs only on the rows that reach it.
#include "engine/vectorized/kernels/nodes.h"

namespace qe::vectorized {
namespace {

// A result that is put together from branches. A row is NULL until one settles it.
class Branching {
 public:
  Branching(Representation representation, Batch& batch)
      : batch_(batch),
        representation_(representation),
        values_(Dispatch(
            representation,
            [&]<typename T>() -> void* { return batch.arena().Filled(batch.rows(), T()); })),
        nulls_(batch.arena().Filled<uint8_t>(batch.rows(), 1)),
        open_{nullptr, batch.rows()} {}

  Selection open() const { return open_; }

  Vector Evaluate(const Expression& expression, Selection rows) const {
    SelectedBatch selected(batch_, rows);
    return expression.Evaluate(rows.count == batch_.rows() ? batch_ : selected);
  }

  // `vector` has a row for each of `rows`.
  void Assign(const Vector& vector, Selection rows) {
    const Vector values = Converted(vector, representation_, rows.count, batch_.arena());
    Dispatch(representation_, [&]<typename T>() {
      for (size_t i = 0; i < rows.count; ++i) static_cast<T*>(values_)[rows[i]] = values.as<T>()[i];
    });
    for (size_t i = 0; i < rows.count; ++i) nulls_[rows[i]] = values.IsNull(i);
    AssignErrors(vector, rows);
  }

  void AssignErrors(const Vector& vector, Selection rows) {
    if (vector.errors == nullptr) return;
    if (errors_ == nullptr)
      errors_ = batch_.arena().Filled<const RowError*>(batch_.rows(), nullptr);
    for (size_t i = 0; i < rows.count; ++i) errors_[rows[i]] = vector.errors[i];
  }

  // The open rows whose index among them passes `test`.
  template <typename Test>
  Selection OpenWhere(Test test) const {
    auto* mask = batch_.arena().Allocate<uint8_t>(open_.count);
    for (size_t i = 0; i < open_.count; ++i) mask[i] = test(i);
    return Composed(open_, SelectMarked(mask, open_.count, batch_.arena()), batch_.arena());
  }

  void KeepOpen(Selection rows) { open_ = rows; }
  Vector Result() const { return {representation_, values_, nulls_, errors_}; }

 private:
  Batch& batch_;
  Representation representation_;
  void* values_;
  uint8_t* nulls_;
  const RowError** errors_ = nullptr;
  Selection open_;
};

}  // namespace

ExpressionPtr MakeCase(const Node& node, Expressions args) {
  return MakeExpression(
      node, [args = std::move(args), representation = node.representation()](Batch& batch) {
        Branching result(representation, batch);
        const auto take = [&](const Expression& branch, Selection rows) {
          if (rows.count > 0) result.Assign(result.Evaluate(branch, rows), rows);
        };
        for (size_t i = 0; i + 1 < args.size() && result.open().count > 0; i += 2) {
          const Vector condition = result.Evaluate(*args[i], result.open());
          const auto holds = [&](size_t row) {
            return condition.as<uint8_t>()[row] != 0 && !condition.IsNull(row);
          };
          result.AssignErrors(condition, result.open());
          take(*args[i + 1], result.OpenWhere(holds));
          result.KeepOpen(result.OpenWhere(
              [&](size_t row) { return !holds(row) && condition.ErrorAt(row) == nullptr; }));
        }
        take(*args.back(), result.open());
        return result.Result();
      });
}

ExpressionPtr MakeCoalesce(const Node& node, Expressions args) {
  return MakeExpression(
      node, [args = std::move(args), representation = node.representation()](Batch& batch) {
        Branching result(representation, batch);
        for (size_t i = 0; i < args.size() && result.open().count > 0; ++i) {
          const Vector choice = result.Evaluate(*args[i], result.open());
          result.Assign(choice, result.open());
          result.KeepOpen(result.OpenWhere(
              [&](size_t row) { return choice.IsNull(row) && choice.ErrorAt(row) == nullptr; }));
        }
        return result.Result();
      });
}

}  // namespace qe::vectorized
