// The six comparisons, IS DISTINCT FROM, and IN lists.
#include <algorithm>
#include <functional>

#include "engine/base/simd.h"
#include "engine/types/decimal.h"
#include "engine/vectorized/kernels/float_comparison.h"
#include "engine/vectorized/kernels/nodes.h"
#include "engine/vectorized/key_table.h"

namespace qe::vectorized {
namespace {

// A shorter list of constants is faster compared one by one.
constexpr size_t kMinHashedItems = 5;

// Only `right` may be constant.
template <typename T, typename Test>
void CompareAll(const Vector& left, const Vector& right, bool negate, size_t rows, uint8_t* out) {
  const auto loop = [=, a = left.as<T>(), b = right.as<T>(), constant = right.constant] {
    const Test test;
    if (constant) {
      const auto bound = Ordered(*b);
      for (size_t row = 0; row < rows; ++row) out[row] = test(Ordered(a[row]), bound) != negate;
    } else {
      for (size_t row = 0; row < rows; ++row)
        out[row] = test(Ordered(a[row]), Ordered(b[row])) != negate;
    }
  };
  if constexpr (sizeof(T) <= sizeof(int64_t)) {
    WithSimd(loop);
  } else {
    loop();
  }
}

template <typename T>
void CompareAll(CompareOp op, const Vector& a, const Vector& b, size_t rows, uint8_t* out) {
  switch (op) {
    case CompareOp::kEqual: return CompareAll<T, std::equal_to<>>(a, b, false, rows, out);
    case CompareOp::kNotEqual: return CompareAll<T, std::equal_to<>>(a, b, true, rows, out);
    case CompareOp::kLess: return CompareAll<T, std::less<>>(a, b, false, rows, out);
    case CompareOp::kGreaterEqual: return CompareAll<T, std::less<>>(a, b, true, rows, out);
    case CompareOp::kGreater: return CompareAll<T, std::greater<>>(a, b, false, rows, out);
    case CompareOp::kLessEqual: return CompareAll<T, std::greater<>>(a, b, true, rows, out);
  }
}

Vector Compare(CompareOp op, Vector a, int a_scale, Vector b, int b_scale, Batch& batch) {
  if (a.constant && !b.constant) return Compare(Mirrored(op), b, b_scale, a, a_scale, batch);
  Arena& arena = batch.arena();
  const size_t rows = batch.rows();
  if (a.representation != b.representation || a_scale != b_scale) {
    a = Converted(a, Representation::kInt128, rows, arena);
    b = Converted(b, Representation::kInt128, rows, arena);
  }
  a = Flattened(a, rows, arena);
  auto* out = arena.Allocate<uint8_t>(rows);
  if (a_scale == b_scale) {
    Dispatch(a.representation, [&]<typename T>() { CompareAll<T>(op, a, b, rows, out); });
  } else {
    for (size_t row = 0; row < rows; ++row) {
      const Int128 other = b.as<Int128>()[b.constant ? 0 : row];
      out[row] = Holds(op, CompareDecimals(a.as<Int128>()[row], a_scale, other, b_scale));
    }
  }
  Vector result{Representation::kByte, out, a.nulls, a.errors};
  InheritMarks(b, rows, arena, result);
  return result;
}

ExpressionPtr MakeLiteralMembership(const Node& node, Expressions args, VectorSettings settings) {
  Range range = args[1]->facts().range;
  for (const ExpressionPtr& item : std::span(args).subspan(1))
    range = range.Hull(item->facts().range);
  const auto items = std::make_shared<FlatColumn>(RepresentationOf(args[0]->type(), range));
  for (const ScalarExpr& item : std::span(node.expr.args()).subspan(1))
    items->PushValue(*item.AsLiteral());
  ExpressionPtr test =
      MakeSetMembership(node, std::move(args[0]), *items, range, {nullptr, settings});
  return MakeExpression(
      node, [items, test = std::move(test)](Batch& batch) { return test->Operand(batch); });
}

}  // namespace

ExpressionPtr MakeSetMembership(const Node& node, ExpressionPtr operand, const FlatColumn& members,
                                Range range, const Threads& threads) {
  const bool has_null =
      members.nulls() != nullptr && CountMarked(members.nulls(), members.size()) > 0;
  Facts facts = operand->facts();
  facts.range = facts.range.Hull(range);
  facts.not_null &= !has_null;
  KeyTable set({KeyShape::Of(operand->type(), facts)}, std::array{ViewOf(members)}, members.size(),
               threads);

  return MakeExpression(
      node, [operand = std::move(operand), set = std::move(set), has_null](Batch& batch) {
        const Vector values = operand->Evaluate(batch);
        const uint32_t* ids = set.Find(std::array{values}, batch.rows(), batch.arena());
        auto* found = batch.arena().Allocate<uint8_t>(batch.rows());
        for (size_t row = 0; row < batch.rows(); ++row) found[row] = ids[row] != KeyTable::kAbsent;
        Vector result{Representation::kByte, found, values.nulls, values.errors};
        if (has_null) {
          auto* unknown = batch.arena().Allocate<uint8_t>(batch.rows());
          for (size_t row = 0; row < batch.rows(); ++row) unknown[row] = found[row] ^ 1;
          InheritMarks({.nulls = unknown}, batch.rows(), batch.arena(), result);
        }
        return result;
      });
}

ExpressionPtr MakeComparison(const Node& node, CompareOp op, Expressions args) {
  return MakeExpression(node, [op, args = std::move(args)](Batch& batch) {
    const Vector left = args[0]->Operand(batch);
    return Compare(op, left, args[0]->type().scale, args[1]->Operand(batch), args[1]->type().scale,
                   batch);
  });
}

ExpressionPtr MakeFloatComparison(const Node& node, CompareOp op, Expressions args) {
  return MakeExpression(node, [op, args = std::move(args)](Batch& batch) {
    const Vector a = args[0]->Operand(batch);
    const Vector b = args[1]->Operand(batch);
    auto* holds = batch.arena().Allocate<uint8_t>(batch.rows());
    CompareFloats(op, {a.values, a.constant}, {b.values, b.constant}, batch.rows(), holds);
    return Vector{Representation::kByte, holds};
  });
}

ExpressionPtr MakeDistinctTest(const Node& node, bool negated, Expressions args) {
  return MakeExpression(node, [negated, args = std::move(args)](Batch& batch) {
    const Vector a = args[0]->Operand(batch);
    const Vector b = args[1]->Operand(batch);
    const Vector equal =
        Compare(CompareOp::kEqual, a, args[0]->type().scale, b, args[1]->type().scale, batch);
    auto* holds = batch.arena().Allocate<uint8_t>(batch.rows());
    for (size_t row = 0; row < batch.rows(); ++row) {
      const bool same =
          equal.IsNull(row) ? a.IsNull(row) == b.IsNull(row) : equal.as<uint8_t>()[row] != 0;
      holds[row] = same == negated;
    }
    return Vector{Representation::kByte, holds,
                  equal.errors != nullptr ? FailedRows(equal, batch) : nullptr, equal.errors};
  });
}

ExpressionPtr MakeMembership(const Node& node, Expressions args, VectorSettings settings) {
  const std::span<const ScalarExpr> items = std::span(node.expr.args()).subspan(1);
  const auto is_hashable = [&](const ScalarExpr& item) {
    return item.AsLiteral() != nullptr && item.type().scale == args[0]->type().scale;
  };
  if (std::ranges::all_of(items, is_hashable) &&
      settings.Takes(FastPath::kInListHashed, items.size() >= kMinHashedItems, !items.empty())) {
    return MakeLiteralMembership(node, std::move(args), settings);
  }
  return MakeAnyComparison(node, CompareOp::kEqual, std::move(args));
}

ExpressionPtr MakeAnyComparison(const Node& node, CompareOp op, Expressions args) {
  return MakeExpression(node, [op, args = std::move(args)](Batch& batch) {
    const Vector operand = args[0]->Operand(batch);
    return Connect(/*decisive=*/true, args.size() - 1, batch, [&](size_t i) {
      const Expression& item = *args[i + 1];
      return Compare(op, operand, args[0]->type().scale, item.Operand(batch), item.type().scale,
                     batch);
    });
  });
}

}  // namespace qe::vectorized
