// CASE and COALESCE. Each branch runs only on the rows that reach it.
#include "engine/base/simd.h"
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

template <typename T>
const T* Blended(const uint8_t* fails, const T* then, const T* otherwise, size_t rows,
                 Arena& arena) {
  T* values = arena.Allocate<T>(rows);
  WithSimd([=] {
    for (size_t row = 0; row < rows; ++row) {
      const T first = then[row];
      const T second = otherwise[row];
      values[row] = fails[row] != 0 ? second : first;
    }
  });
  return values;
}

// A CASE with one WHEN, whose branches are columns or literals. Those cannot fail and cost little,
// so they are read whole, and many such expressions share one read.
ExpressionPtr MakeChoice(const Node& node, Expressions args) {
  const Value* literal = node.expr.arg(2).AsLiteral();
  return MakeExpression(
      node, [args = std::move(args), as = node.representation(),
             is_else_null = literal != nullptr && literal->is_null()](Batch& batch) {
        const size_t rows = batch.rows();
        Arena& arena = batch.arena();
        const Vector condition = args[0]->Evaluate(batch);
        auto* fails = arena.Allocate<uint8_t>(rows);
        WithSimd([=, holds = condition.as<uint8_t>(), unknown = condition.nulls] {
          for (size_t row = 0; row < rows; ++row) fails[row] = holds[row] == 0 ? 1 : 0;
          for (size_t row = 0; unknown != nullptr && row < rows; ++row) fails[row] |= unknown[row];
        });
        Vector result = Converted(args[1]->Evaluate(batch), as, rows, arena);
        if (is_else_null) {
          InheritMarks({as, nullptr, fails, condition.errors}, rows, arena, result);
          return result;
        }
        const Vector otherwise = Converted(args[2]->Evaluate(batch), as, rows, arena);
        Dispatch(as, [&]<typename T>() {
          result.values = Blended(fails, result.as<T>(), otherwise.as<T>(), rows, arena);
        });
        if (result.nulls != nullptr || otherwise.nulls != nullptr) {
          const uint8_t* none = arena.Filled<uint8_t>(rows, 0);
          result.nulls = Blended(fails, result.nulls != nullptr ? result.nulls : none,
                                 otherwise.nulls != nullptr ? otherwise.nulls : none, rows, arena);
        }
        if (condition.errors != nullptr) {
          const uint8_t* failed = FailedRows(condition, batch);
          InheritMarks({as, nullptr, failed, condition.errors}, rows, arena, result);
        }
        return result;
      });
}

}  // namespace

ExpressionPtr MakeCase(const Node& node, Expressions args) {
  const auto is_plain = [](const ScalarExpr& branch) {
    return branch.AsColumn() != nullptr || branch.AsLiteral() != nullptr;
  };
  if (args.size() == 3 && is_plain(node.expr.arg(1)) && is_plain(node.expr.arg(2)))
    return MakeChoice(node, std::move(args));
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
