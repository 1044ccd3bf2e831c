// Function calls: a registered function's generated kernel, or a tuned one where value ranges
// prove that 64 bits hold everything and nothing can fail.
#include <algorithm>
#include <functional>

#include "engine/base/simd.h"
#include "engine/types/decimal.h"
#include "engine/vectorized/item_vectors.h"
#include "engine/vectorized/kernels/nodes.h"

namespace qe::vectorized {
namespace {

// `messages` has the text of each fault that is kDescribed, and is null if there is none.
void MarkFaults(const Fault* faults, const StringRef* messages, const RowError& like,
                const Signature& types, const KernelArgument* arguments, Batch& batch,
                Vector& result) {
  auto* failed = batch.arena().Allocate<uint8_t>(batch.rows());
  const auto** errors = batch.arena().Filled<const RowError*>(batch.rows(), nullptr);
  for (size_t row = 0; row < batch.rows(); ++row) {
    failed[row] = faults[row] != Fault::kNone ? 1 : 0;
    if (failed[row] == 0) continue;
    RowError* error = batch.arena().Filled(1, like);
    error->fault = faults[row];
    if (faults[row] == Fault::kDescribed && messages != nullptr) {
      error->text = messages[row];
    } else if (const size_t quoted = QuotedArgument(faults[row]);
               types.arguments[quoted] == kVarchar) {
      const auto [texts, is_constant] = arguments[quoted];
      error->text = static_cast<const StringRef*>(texts)[is_constant ? 0 : row];
    }
    errors[row] = error;
  }
  InheritMarks({.nulls = failed, .errors = errors}, batch.rows(), batch.arena(), result);
}

bool Tries(const ScalarExpr& call) {
  return call.As<expr::Cast>() != nullptr && call.As<expr::Cast>()->tries;
}

// For TRY_CAST.
void MarkFaultsNull(const Fault* faults, Batch& batch, Vector& result) {
  auto* nulls = batch.arena().Allocate<uint8_t>(batch.rows());
  for (size_t row = 0; row < batch.rows(); ++row) nulls[row] = faults[row] != Fault::kNone ? 1 : 0;
  InheritMarks({.nulls = nulls}, batch.rows(), batch.arena(), result);
}

// A generic function takes one row at a time.
ExpressionPtr MakeItemCall(const Node& node, const Function& function, Expressions args) {
  return MakeExpression(node, [&function, args = std::move(args), types = SignatureOf(node.expr),
                               span = node.expr.span(), tries = Tries(node.expr),
                               representation = node.representation()](Batch& batch) {
    Arena& arena = batch.arena();
    const size_t rows = batch.rows();
    auto* operands = arena.Allocate<Vector>(args.size());
    auto* arguments = arena.Allocate<KernelArgument>(args.size());
    Vector skipped{};  // Marks the rows that are NULL or fail without a call.
    for (size_t i = 0; i < args.size(); ++i) {
      const Vector operand = operands[i] = args[i]->Operand(batch);
      arguments[i] = {operand.values, operand.constant};
      if (function.is_strict()) {
        InheritMarks(operand, rows, arena, skipped);
      } else if (operand.errors != nullptr) {
        InheritMarks({.nulls = FailedRows(operand, batch), .errors = operand.errors}, rows, arena,
                     skipped);
      }
    }
    const std::span items(arena.Allocate<Item>(args.size()), args.size());
    Item* results = arena.Filled(rows, Item());
    Fault* faults = arena.Filled(rows, Fault::kNone);
    bool failed = false;
    StringRef* messages = nullptr;
    const Call call{types, arena, function.state.get()};
    const auto call_for_each_row = [&] {
      for (size_t row = 0; row < rows; ++row) {
        if (skipped.IsNull(row)) continue;
        for (size_t i = 0; i < args.size(); ++i)
          items[i] = ItemAt(operands[i], types.arguments[i], row);
        faults[row] = function.on_items(call, results[row], items);
        if (faults[row] == Fault::kNone) continue;
        if (faults[row] == Fault::kDescribed) {
          if (messages == nullptr) messages = arena.Filled(rows, StringRef());
          messages[row] = StringRef(arena.Copy(results[row].string()));
        }
        results[row] = Item();
        failed = true;
      }
    };
    function.around_batch != nullptr ? function.around_batch(call_for_each_row)
                                     : call_for_each_row();
    Vector result = VectorOfItems({results, rows}, representation, arena);
    result.errors = skipped.errors;
    if (failed && !tries)
      MarkFaults(faults, messages, {.type = types.result, .span = span}, types, arguments, batch,
                 result);
    return result;
  });
}

ExpressionPtr MakeGeneratedCall(const Node& node, const Function& function, Expressions args) {
  return MakeExpression(node, [&routine = function.routine, state = function.state.get(),
                               args = std::move(args), types = SignatureOf(node.expr),
                               span = node.expr.span(), tries = Tries(node.expr),
                               narrowest = node.representation()](Batch& batch) {
    Arena& arena = batch.arena();
    const size_t rows = batch.rows();
    void* values =
        Dispatch(routine.result, [&]<typename T>() -> void* { return arena.Allocate<T>(rows); });
    Vector result{routine.result, values};
    auto* arguments = arena.Allocate<KernelArgument>(args.size());
    for (size_t i = 0; i < args.size(); ++i) {
      const Vector argument = Converted(args[i]->Operand(batch), routine.arguments[i], rows, arena);
      arguments[i] = {argument.values, argument.constant};
      InheritMarks(argument, rows, arena, result);
    }
    auto* faults = arena.Allocate<Fault>(rows);
    const bool failed =
        routine.kernel({types, arena, state}, arguments, rows, result.nulls, values, faults);
    if (failed && tries) MarkFaultsNull(faults, batch, result);
    if (failed && !tries)
      MarkFaults(faults, nullptr, {.type = types.result, .span = span}, types, arguments, batch,
                 result);
    return Converted(result, narrowest, rows, arena);
  });
}

// Integers are unsigned here, since what stands under a NULL may still overflow.
template <typename Operation, typename T = uint64_t>
Vector Unchecked(const Vector& left, const Vector& right, Batch& batch) {
  auto* out = batch.arena().Allocate<T>(batch.rows());
  WithSimd([out, rows = batch.rows(), a = left.as<T>(), b = right.as<T>(),
            a_constant = left.constant, b_constant = right.constant] {
    const auto fill = [&](auto value_at) {
      for (size_t row = 0; row < rows; ++row) out[row] = value_at(row);
    };
    const Operation operation;
    if (a_constant && b_constant)
      return fill([value = operation(*a, *b)](size_t) { return value; });
    if (a_constant) return fill([&, x = *a](size_t row) { return operation(x, b[row]); });
    if (b_constant) return fill([&, y = *b](size_t row) { return operation(a[row], y); });
    fill([&](size_t row) { return operation(a[row], b[row]); });
  });
  Vector result{left.representation, out, left.nulls, left.errors};
  InheritMarks(right, batch.rows(), batch.arena(), result);
  return result;
}

// `symbol` is +, - or *.
template <typename T>
ExpressionPtr MakeUnchecked(const Node& node, char symbol, Expressions args) {
  const auto compute = symbol == '+'   ? Unchecked<std::plus<>, T>
                       : symbol == '-' ? Unchecked<std::minus<>, T>
                                       : Unchecked<std::multiplies<>, T>;
  return MakeExpression(node, [compute, args = std::move(args)](Batch& batch) {
    const Vector left = args[0]->Operand(batch);
    return compute(left, args[1]->Operand(batch), batch);
  });
}

// An integer of up to 51 bits, added to the bits of 1.5 * 2^52, is added to its value. AVX2 has no
// other conversion. A DECIMAL then takes one division of exact operands, and so one rounding.
constexpr Range kSmallIntegers{-(int64_t{1} << 51), (int64_t{1} << 51) - 1};

ExpressionPtr MakeSmallToDouble(const Node& node, ExpressionPtr operand) {
  const auto divisor = static_cast<double>(PowerOfTen(operand->type().scale));
  return MakeExpression(node, [operand = std::move(operand), divisor](Batch& batch) {
    const Vector integers = operand->Evaluate(batch);
    auto* out = batch.arena().Allocate<double>(batch.rows());
    WithSimd([=, rows = batch.rows(), values = integers.as<uint64_t>()] {
      constexpr double kCarrier = 0x1.8p52;
      for (size_t row = 0; row < rows; ++row)
        out[row] =
            std::bit_cast<double>(std::bit_cast<uint64_t>(kCarrier) + values[row]) - kCarrier;
      for (size_t row = 0; divisor != 1 && row < rows; ++row) out[row] /= divisor;
    });
    return Vector{Representation::kDouble, out, integers.nulls, integers.errors};
  });
}

ExpressionPtr MakeScaledUp(const Node& node, ExpressionPtr operand, uint64_t factor) {
  return MakeExpression(node, [operand = std::move(operand), factor](Batch& batch) {
    const Vector values = operand->Operand(batch);
    return factor == 1
               ? values
               : Unchecked<std::multiplies<>>(values, {.values = &factor, .constant = true}, batch);
  });
}

bool IsNarrowNumber(DataType type, Representation representation) {
  return IsNumeric(type) && representation == Representation::kInt64;
}

}  // namespace

ExpressionPtr MakeCall(const Node& node, const Function& function, Expressions args) {
  if (function.is_generic()) return MakeItemCall(node, function, std::move(args));
  if (IsPlainLike(node.expr)) return MakePlainLike(node, std::move(args[0]));
  const auto is_narrow = [](const ExpressionPtr& arg) {
    return IsNarrowNumber(arg->type(), arg->representation());
  };
  constexpr int kMostExactScale = 15;
  if (node.facts.can_fail || Tries(node.expr))
    return MakeGeneratedCall(node, function, std::move(args));
  const DataType type = node.expr.type();
  const bool takes_narrow = std::ranges::all_of(args, is_narrow);
  const bool is_all_narrow = takes_narrow && IsNarrowNumber(type, node.representation());
  if (node.expr.As<expr::Arithmetic>() != nullptr &&
      (function.name == "+" || function.name == "-" || function.name == "*")) {
    if (is_all_narrow) return MakeUnchecked<uint64_t>(node, function.name[0], std::move(args));
    if (args[0]->type() == kDouble && args[1]->type() == kDouble)
      return MakeUnchecked<double>(node, function.name[0], std::move(args));
  } else if (node.expr.As<expr::Cast>() != nullptr) {
    const int scale = args[0]->type().scale;
    if (is_all_narrow && type.scale >= scale)
      return MakeScaledUp(node, std::move(args[0]),
                          static_cast<uint64_t>(PowerOfTen(type.scale - scale)));
    if (takes_narrow && type == kDouble && scale <= kMostExactScale &&
        kSmallIntegers.Contains(args[0]->facts().range))
      return MakeSmallToDouble(node, std::move(args[0]));
  }
  return MakeGeneratedCall(node, function, std::move(args));
}

}  // namespace qe::vectorized
