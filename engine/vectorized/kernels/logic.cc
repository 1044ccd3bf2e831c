// Three-valued logic, with errors as a fourth value that the decisive one masks.
#include "engine/base/simd.h"
#include "engine/vectorized/kernels/nodes.h"

namespace qe::vectorized {
namespace {

const uint8_t* Flipped(const uint8_t* mask, Batch& batch) {
  auto* flipped = batch.arena().Allocate<uint8_t>(batch.rows());
  WithSimd([=, rows = batch.rows()] {
    for (size_t row = 0; row < rows; ++row) flipped[row] = mask[row] ^ 1;
  });
  return flipped;
}

}  // namespace

const uint8_t* FailedRows(const Vector& vector, Batch& batch) {
  auto* failed = batch.arena().Filled<uint8_t>(batch.rows(), 0);
  if (vector.errors == nullptr) return failed;
  for (size_t row = 0; row < batch.rows(); ++row) failed[row] = vector.errors[row] != nullptr;
  return failed;
}

Vector Connect(bool decisive, size_t count, Batch& batch,
               absl::FunctionRef<Vector(size_t)> condition) {
  Arena& arena = batch.arena();
  const size_t rows = batch.rows();
  auto* decided = arena.Filled<uint8_t>(rows, 0);
  Vector marks{};
  for (size_t i = 0; i < count; ++i) {
    const Vector operand = condition(i);
    WithSimd([=, values = operand.as<uint8_t>(), nulls = operand.nulls,
              flip = static_cast<uint8_t>(!decisive)] {
      for (size_t row = 0; row < rows; ++row) {
        decided[row] |= (values[row] ^ flip) & (nulls == nullptr ? 1 : nulls[row] ^ 1);
      }
    });
    InheritMarks(operand, rows, arena, marks);
  }

  Vector result{Representation::kByte, decisive ? decided : Flipped(decided, batch)};
  if (marks.nulls != nullptr) {
    auto* nulls = arena.Allocate<uint8_t>(rows);
    for (size_t row = 0; row < rows; ++row) nulls[row] = marks.nulls[row] & (decided[row] ^ 1);
    result.nulls = nulls;
  }
  if (marks.errors != nullptr) {
    const auto** errors = arena.Allocate<const RowError*>(rows);
    for (size_t row = 0; row < rows; ++row)
      errors[row] = decided[row] != 0 ? nullptr : marks.errors[row];
    result.errors = errors;
  }
  return result;
}

ExpressionPtr MakeConnective(const Node& node, bool decisive, Expressions args) {
  return MakeExpression(node, [decisive, args = std::move(args)](Batch& batch) {
    return Connect(decisive, args.size(), batch,
                   [&](size_t i) { return args[i]->Evaluate(batch); });
  });
}

ExpressionPtr MakeNot(const Node& node, ExpressionPtr operand) {
  return MakeExpression(node, [operand = std::move(operand)](Batch& batch) {
    Vector result = operand->Evaluate(batch);
    result.values = Flipped(result.as<uint8_t>(), batch);
    return result;
  });
}

ExpressionPtr MakeNullTest(const Node& node, bool negated, ExpressionPtr operand) {
  return MakeExpression(node, [negated, operand = std::move(operand)](Batch& batch) {
    const Vector tested = operand->Operand(batch);
    const uint8_t* nulls =
        tested.nulls != nullptr ? tested.nulls : batch.arena().Filled<uint8_t>(batch.rows(), 0);
    return Vector{Representation::kByte, negated ? Flipped(nulls, batch) : nulls,
                  tested.errors != nullptr ? FailedRows(tested, batch) : nullptr, tested.errors};
  });
}

ExpressionPtr MakeFailureTest(const Node& node, ExpressionPtr operand) {
  return MakeExpression(node, [operand = std::move(operand)](Batch& batch) {
    return Vector{Representation::kByte, FailedRows(operand->Operand(batch), batch)};
  });
}

}  // namespace qe::vectorized
