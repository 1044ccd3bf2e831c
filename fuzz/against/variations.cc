#include "fuzz/against/variations.h"

#include <algorithm>
#include <random>
#include <set>

#include "engine/functions/registry.h"
#include "engine/plan/model/subplan.h"
#include "engine/types/interval.h"

namespace qe::fuzz {
namespace {

ScalarExpr Call(std::string_view name, const std::vector<ScalarExpr>& args) {
  return MakeApplication(*FindFunction(name, TypesOf(args)), args, {});
}

class RowNoise {
 public:
  explicit RowNoise(size_t seed) : seed_(seed) {}

  // `input` with one more column, and a number from 0 to 1 that is drawn for each of its rows.
  std::pair<OperatorPtr, ScalarExpr> For(const OperatorPtr& input) {
    const Column row(ColumnId{--next_id_}, "", "row", kBigint);
    return {MakeOperator(Window{{MakeRankingCall(Ranking::kRowNumber, row, {})}}, {input}, {}),
            Call("draw", {MakeInteger(seed_), MakeInteger(next_id_), MakeColumnRef(row)})};
  }

 private:
  size_t seed_;
  uint32_t next_id_ = UINT32_MAX;
};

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
  explicit Shuffler(size_t seed) : noise_(seed) {}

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
    const auto [numbered, draw] = noise_.For(input);
    return MakeOperator(Project{PassThrough(input->columns())},
                        {MakeOperator(Sort{{{draw}}}, {numbered}, {})}, {});
  }

  RowNoise noise_;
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
  explicit Nudger(size_t seed) : noise_(seed), steps_(seed) {}

  OperatorPtr Within(const OperatorPtr& op) {
    const OperatorPtr below =
        MapSubplans(MapInputs(op, [&](const OperatorPtr& input) { return Within(input); }),
                    [&](const SubplanPtr& subplan) { return Within(subplan->root); });
    Operator::Payload payload =
        MapExprs(below->payload(), [&](const ScalarExpr& expr) { return Within(expr); });
    auto* aggregate = std::get_if<Aggregate>(&payload);
    auto* window = std::get_if<Window>(&payload);
    if (aggregate == nullptr && window == nullptr) return below->WithPayload(std::move(payload));

    const auto [numbered, draw] = noise_.For(below->input());
    if (aggregate != nullptr) {
      for (AggregateCall& call : aggregate->calls) Nudge(call, draw);
    } else {
      for (WindowCall& call : window->calls) Nudge(call.aggregate, draw);
    }
    return MakeOperator(Project{PassThrough(op->columns())},
                        {below->With(std::move(payload), {numbered})}, {});
  }

 private:
  static ScalarExpr Number(double real) { return MakeLiteral(Value::Double(real), kDouble); }

  ScalarExpr Within(const ScalarExpr& expr) {
    const ScalarExpr whole = MapArgs(expr, [&](const ScalarExpr& arg) { return Within(arg); });
    const Column* column = expr.AsColumn();
    const bool is_result = column != nullptr && results_.contains(column->id());
    return is_result || IsInexact(expr) ? Nudged(whole, Number(1)) : whole;
  }

  void Nudge(AggregateCall& call, const ScalarExpr& draw) {
    if (!IsInexact(call)) return;
    results_.insert(call.output.id());
    // Their formulas also differ in what they make of an infinity.
    const bool is_statistic = ContractOf(call.function).family == AggregateFamily::kMoments;
    const auto nudge_term = [&](ScalarExpr& term) {
      // With a huge term, one engine's steps overflow and another's do not, so anything goes.
      const ScalarExpr is_small =
          MakeCondition(expr::Compare{CompareOp::kLess}, {Call("abs", {term}), Number(1e150)}, {});
      const ScalarExpr nudged = Nudged(term, call.distinct ? Call("signum", {term}) : draw);
      term = MakeIf(is_small, nudged, is_statistic ? Number(0) : Call("/", {term, Number(1e300)}));
    };
    if (call.argument.type() == kDouble) nudge_term(call.argument);
    if (call.second && call.function != AggregateFunction::kPercentile) nudge_term(*call.second);
  }

  ScalarExpr Nudged(const ScalarExpr& value, const ScalarExpr& weight) {
    const double step = (static_cast<double>(steps_() % 9) - 4) * 0x1p-51;
    return Call("*", {value, Call("+", {Number(1), Call("*", {Number(step), weight})})});
  }

  RowNoise noise_;
  std::minstd_rand steps_;
  std::set<ColumnId> results_;
};

class FailureReplacer {
 public:
  FailureReplacer(absl::FunctionRef<bool(const ScalarExpr&)> is_wanted, int number)
      : is_wanted_(is_wanted), number_(number) {}

  OperatorPtr Within(const OperatorPtr& op) const {
    const OperatorPtr below =
        MapSubplans(MapInputs(op, [&](const OperatorPtr& input) { return Within(input); }),
                    [&](const SubplanPtr& subplan) { return Within(subplan->root); });
    return below->WithPayload(
        MapExprs(below->payload(), [&](const ScalarExpr& expr) { return Within(expr); }));
  }

 private:
  ScalarExpr Within(const ScalarExpr& expr) const {
    ScalarExpr whole = MapArgs(expr, [&](const ScalarExpr& arg) { return Within(arg); });
    if (!is_wanted_(expr)) return whole;
    // Such a subquery fails before any row asks for it.
    if (const auto* subquery = expr.As<expr::Subquery>();
        subquery != nullptr && !subquery->plan->is_correlated())
      return StandIn(expr.type());
    std::vector<ScalarExpr> conditions = {MakeCondition(expr::Fails{}, {whole}, {})};
    for (const ScalarExpr& arg : whole.args())
      conditions.push_back(
          MakeCondition(expr::Not{}, {MakeCondition(expr::Fails{}, {arg}, {})}, {}));
    return MakeIf(MakeConnective(expr::kAnd, std::move(conditions), {}), StandIn(expr.type()),
                  whole);
  }

  ScalarExpr StandIn(DataType type) const {
    if (type == kDouble) return MakeLiteral(Value::Double(number_), type);
    if (type == kVarchar) return MakeLiteral(Value::String(std::to_string(number_)), type);
    if (type == kInterval)
      return MakeLiteral(Value::Integer(Interval{.days = number_}.Pack()), type);
    return MakeLiteral(Value::Integer(type == kBoolean ? number_ % 2 : number_), type);
  }

  absl::FunctionRef<bool(const ScalarExpr&)> is_wanted_;
  int number_;
};

}  // namespace

OperatorPtr WithFailureReplaced(const OperatorPtr& plan,
                                absl::FunctionRef<bool(const ScalarExpr&)> is_wanted, int number) {
  return FailureReplacer(is_wanted, number).Within(plan);
}

OperatorPtr WithShuffledRows(const OperatorPtr& plan, size_t seed) {
  return Shuffler(seed).Within(plan);
}

OperatorPtr WithOtherRounding(const OperatorPtr& plan, size_t seed) {
  return Nudger(seed).Within(plan);
}

}  // namespace qe::fuzz
