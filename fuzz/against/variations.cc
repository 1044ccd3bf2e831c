#include "fuzz/against/variations.h"

#include <algorithm>
#include <random>
#include <set>

#include "engine/functions/registry.h"
#include "engine/plan/subplan.h"

namespace qe::fuzz {
namespace {

ScalarExpr Call(std::string_view name, const std::vector<ScalarExpr>& args) {
  return MakeApplication(*FindFunction(name, TypesOf(args)), args, {});
}

bool IsSorted(const Operator& op) {
  const bool keeps_order =
      op.As<Project>() != nullptr || op.As<Filter>() != nullptr || op.As<Limit>() != nullptr;
  return op.As<Sort>() != nullptr || (keeps_order && IsSorted(*op.input()));
}

bool SeesOrder(const Operator& op) {
  if (op.As<Limit>() != nullptr) return !IsSorted(*op.input());
  return op.As<Sort>() != nullptr || op.As<Window>() != nullptr || op.As<Aggregate>() != nullptr;
}

class Shuffler {
 public:
  explicit Shuffler(size_t seed) : seed_(seed) {}

  OperatorPtr Within(const OperatorPtr& op) {
    // Each window function may break ties in its own way.
    if (const auto* window = op->As<Window>(); window != nullptr && window->calls.size() > 1) {
      OperatorPtr chain = op->input();
      for (const WindowCall& call : window->calls) chain = op->With(Window{{call}}, {chain});
      return Within(chain);
    }
    const OperatorPtr rewritten = MapInputs(op, [&](const OperatorPtr& input) {
      return SeesOrder(*op) ? Shuffled(Within(input)) : Within(input);
    });
    return MapSubplans(rewritten, [&](const SubplanPtr& subplan) { return Within(subplan->root); });
  }

 private:
  OperatorPtr Shuffled(const OperatorPtr& input) {
    const Column row(ColumnId{--next_id_}, "", "row", kBigint);
    const ScalarExpr draw =
        Call("draw", {MakeInteger(seed_), MakeInteger(next_id_), MakeColumnRef(row)});
    const OperatorPtr numbered =
        MakeOperator(Window{{MakeRankingCall(Ranking::kRowNumber, row, {})}}, {input}, {});
    return MakeOperator(Project{PassThrough(input->columns())},
                        {MakeOperator(Sort{{{draw}}}, {numbered}, {})}, {});
  }

  size_t seed_;
  uint32_t next_id_ = UINT32_MAX;
};

bool IsInexact(const AggregateCall& call) {
  return call.output.type() == kDouble &&
         ContractOf(call.function).family != AggregateFamily::kPositional &&
         call.function != AggregateFunction::kMin && call.function != AggregateFunction::kMax;
}

bool IsInexact(const ScalarExpr& expr) {
  constexpr auto kFixedByIeee =
      std::to_array<std::string_view>({"+", "-", "*", "/", "%", "abs", "cast", "floor", "ceil",
                                       "trunc", "round", "signum", "sqrt"});
  const expr::Application* call = expr.AsApplication();
  return call != nullptr && expr.type() == kDouble &&
         (expr.arg(0).type().kind == TypeKind::kDecimal ||
          std::ranges::count(kFixedByIeee, call->function->name) == 0);
}

class Nudger {
 public:
  explicit Nudger(size_t seed) : random_(seed) {}

  OperatorPtr Within(const OperatorPtr& op) {
    const OperatorPtr below =
        MapSubplans(MapInputs(op, [&](const OperatorPtr& input) { return Within(input); }),
                    [&](const SubplanPtr& subplan) { return Within(subplan->root); });
    Operator::Payload payload =
        MapExprs(below->payload(), [&](const ScalarExpr& expr) { return Within(expr); });
    if (auto* aggregate = std::get_if<Aggregate>(&payload)) {
      for (AggregateCall& call : aggregate->calls) Nudge(call);
    } else if (auto* window = std::get_if<Window>(&payload)) {
      for (WindowCall& call : window->calls) Nudge(call.aggregate);
    }
    return below->WithPayload(std::move(payload));
  }

 private:
  ScalarExpr Within(const ScalarExpr& expr) {
    const ScalarExpr whole = MapArgs(expr, [&](const ScalarExpr& arg) { return Within(arg); });
    const Column* column = expr.AsColumn();
    return IsInexact(expr) || (column != nullptr && results_.contains(column->id())) ? Nudged(whole)
                                                                                     : whole;
  }

  void Nudge(AggregateCall& call) {
    if (!IsInexact(call)) return;
    results_.insert(call.output.id());
    if (call.argument.type() == kDouble) call.argument = Nudged(call.argument);
  }

  // All values move up, or all down, so that the changes add up in a sum whose terms cancel.
  ScalarExpr Nudged(const ScalarExpr& value) {
    const auto number = [](double real) { return MakeLiteral(Value::Double(real), kDouble); };
    const double step = (static_cast<double>(random_() % 9) - 4) * 0x1p-51;
    return Call(
        "*", {value, Call("+", {number(1), Call("*", {number(step), Call("signum", {value})})})});
  }

  std::minstd_rand random_;
  std::set<ColumnId> results_;
};

}  // namespace

OperatorPtr WithShuffledRows(const OperatorPtr& plan, size_t seed) {
  return Shuffler(seed).Within(plan);
}

OperatorPtr WithOtherRounding(const OperatorPtr& plan, size_t seed) {
  return Nudger(seed).Within(plan);
}

}  // namespace qe::fuzz
