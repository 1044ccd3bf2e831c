#include "engine/sql/binding/aggregate_forms.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/plan/model/folding.h"
#include "engine/sql/binding/call_binder.h"
#include "engine/sql/binding/coercion.h"
#include "engine/types/packed.h"

namespace qe::sql {
namespace {

using enum AggregateFunction;

bool ComparesArgument(AggregateFunction function) {
  return function == kMin || function == kMax || function == kPercentileDisc || function == kMode ||
         function == kHistogram || function == kEntropy;
}

// Whether WITHIN GROUP's key is the form's first argument.
bool TakesKeyAsArgument(AggregateForm form) {
  return form == AggregateForm::kPercentile || form == AggregateForm::kWeightedPercentile ||
         form == AggregateForm::kMode;
}

bool IsPointInTime(DataType type) {
  return type == kDate || type == kTimeOfDay || IsTimestamp(type);
}

class AggregateFormBinder {
 public:
  AggregateFormBinder(const ExprBinder& binder, const AggregateName& aggregate, const Expr& expr,
                      AddAggregate add)
      : binder_(binder),
        aggregate_(aggregate),
        function_(aggregate.function),
        expr_(expr),
        span_(expr.span),
        clauses_(expr.clauses != nullptr ? *expr.clauses : no_clauses_),
        add_(add),
        distinct_(clauses_.distinct) {}

  ScalarExpr Bind() {
    if (CountsRows()) {
      BindClauses();
      return Add(kCountRows, MakeBoolean(true, span_));
    }
    BindArguments();
    switch (aggregate_.form) {
      case AggregateForm::kPlain: break;
      case AggregateForm::kCount: return Count();
      case AggregateForm::kCountDistinct: distinct_ = true; break;
      case AggregateForm::kCountIf:
        return Add(kSum, MakeCast(Converted(args_[0], TypeKind::kBoolean), kBigint, span_));
      case AggregateForm::kAnyValue: SkipNulls(args_[0]); break;
      case AggregateForm::kExtreme:
        if (args_.size() == 1) break;
        return Several(args_[0], args_[0], args_[1]);
      case AggregateForm::kArgExtreme: SkipNulls(args_[0]); return ArgExtreme();
      case AggregateForm::kArgExtremeWithNulls: return ArgExtreme();
      case AggregateForm::kAverage:
        if (!IsPointInTime(args_[0].type())) break;
        return TimeOf(Add(kAvg, MicrosOf(args_[0])), args_[0].type());
      case AggregateForm::kWeightedAverage: return WeightedAverage();
      case AggregateForm::kGeometricMean:
        return Expand("exp($1)", {Add(kAvg, Expand("ln($1)", {Number(args_[0])}))});
      case AggregateForm::kStandardError:
        return Expand("$1 / sqrt($2)", {Add(kStddevPop, args_[0]), Add(kCount, Number(args_[0]))});
      case AggregateForm::kMedian:
        return Percentile(args_[0], MakeLiteral(Value::Double(0.5), kDouble, span_));
      case AggregateForm::kPercentile: return Percentiles(args_[0], 1);
      case AggregateForm::kWeightedPercentile:
        RefuseDistinctPairs();
        return Percentiles(CallFunction("make_array", {Number(args_[0]), Number(args_[1])}, span_),
                           2);
      case AggregateForm::kMode: return Add(kMode, args_[0], MakeBoolean(IsDescending(), span_));
      case AggregateForm::kConcatenation:
        return Add(kStringAgg, ToText(args_[0]),
                   args_.size() > 1 ? args_[1] : MakeLiteral(Value::String(","), kVarchar, span_));
    }
    if (clauses_.ignores_nulls && !SkipsNulls(function_)) SkipNulls(args_[0]);
    return Add(function_, args_[0], args_.size() > 1 ? std::optional(args_[1]) : std::nullopt);
  }

 private:
  bool CountsRows() const {
    const std::vector<Expr>& args = expr_.args;
    return aggregate_.name == "count" && !distinct_ && !clauses_.within_group &&
           (args.empty() ||
            (args.size() == 1 && args[0].kind == ExprKind::kStar && args[0].names.empty()));
  }

  // The key is the first argument in PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY x), and also in
  // PERCENTILE_CONT(0.5 ORDER BY x). In PERCENTILE_CONT(x, 0.5 ORDER BY x) it gives the direction.
  void BindArguments() {
    const bool takes_key = TakesKeyAsArgument(aggregate_.form);
    if (clauses_.within_group && !takes_key && function_ != kStringAgg && function_ != kList)
      Fail(ErrorCategory::kBind, span_, "{} takes no WITHIN GROUP", Uppercase(expr_.text));
    if (takes_key && clauses_.order_by.size() > 1)
      Fail(ErrorCategory::kBind, span_, "{} is ordered by one key", Uppercase(expr_.text));
    const size_t keys = takes_key && !clauses_.order_by.empty() &&
                                (clauses_.within_group || expr_.args.size() < aggregate_.least)
                            ? 1
                            : 0;
    RequireArguments(expr_, aggregate_.least - keys, aggregate_.most - keys);
    args_ = binder_.BindEach(expr_.args);
    if (keys > 0) args_.insert(args_.begin(), binder_.Bind(clauses_.order_by[0].expr));
    BindClauses();
  }

  void BindClauses() {
    order_ = binder_.BindOrder(clauses_.order_by);
    if (clauses_.filter) filter_ = RequireBoolean(binder_.Bind(*clauses_.filter), "FILTER");
  }

  bool IsDescending() const { return !order_.empty() && order_[0].descending; }

  ScalarExpr Expand(std::string_view sql, const std::vector<ScalarExpr>& args) const {
    return binder_.Expand(sql, args, span_);
  }

  ScalarExpr Converted(const ScalarExpr& argument, std::optional<TypeKind> parameter) const {
    if (!parameter || parameter == TypeKind::kList) return argument;
    if (!Converts(argument, *parameter)) {
      Fail(ErrorCategory::kBind, span_, "{} needs {}, not {}", Uppercase(expr_.text),
           parameter == TypeKind::kDouble ? "a number" : "a " + NameOf(DataType{*parameter}),
           NameOf(argument.type()));
    }
    return Convert(argument, {*parameter});
  }

  ScalarExpr Number(const ScalarExpr& argument) const {
    return Converted(argument, TypeKind::kDouble);
  }

  // Leaves out the rows where `value` is NULL. It runs only on the rows that the filter keeps.
  void SkipNulls(const ScalarExpr& value) {
    const ScalarExpr present = MakeCondition(expr::IsNull{true}, {value}, value.span());
    filter_ = filter_ ? MakeIf(*filter_, present) : present;
  }

  void RefuseDistinctPairs() const {
    if (distinct_) FailUnsupported(span_, "DISTINCT in an aggregate of pairs");
  }

  ScalarExpr Add(AggregateFunction function, const ScalarExpr& given,
                 const std::optional<ScalarExpr>& second = std::nullopt) const {
    const AggregateContract& contract = ContractOf(function);
    ScalarExpr argument = Converted(given, contract.parameter);
    if (distinct_ || ComparesArgument(function)) argument = AsKey(argument);
    AggregateCall call{
        binder_.context().columns.New("", binder_.Spell(expr_), TypeOf(function, argument)),
        function, argument, span_};
    if (contract.second) call.second = Fold(Converted(*second, contract.second));
    if (contract.second_is_constant) CheckConstant(call);
    if (contract.second && !contract.observes_order && !contract.second_is_constant)
      RefuseDistinctPairs();
    call.filter = filter_;
    call.distinct = distinct_;
    if (contract.observes_order) call.order = order_;
    return add_(call);
  }

  DataType TypeOf(AggregateFunction function, const ScalarExpr& argument) const try {
    if (const std::optional<DataType> type = ResultType(function, argument.type())) return *type;
    Fail(ErrorCategory::kBind, span_, "{} needs a number, not {}", NameOf(function),
         NameOf(argument.type()));
  } catch (const Error& error) {
    throw error.OrAt(span_);
  }

  static void CheckConstant(const AggregateCall& call) {
    const Value* value = call.second->AsLiteral();
    if (value == nullptr) {
      FailUnsupported(
          call.second->span(),
          fmt::format("{} with a second argument that is not constant", NameOf(call.function)));
    }
    if (call.second->type() != kDouble) return;
    const double least = call.function == kPercentileDisc ? -1 : 0;
    if (value->is_null() || !(value->real() >= least && value->real() <= 1))
      Fail(ErrorCategory::kBind, call.second->span(), "a percentile must be from 0 to 1");
  }

  // Of several arguments, it counts the rows where none is NULL.
  ScalarExpr Count() {
    if (args_.size() == 1) return Add(kCount, args_[0]);
    for (const ScalarExpr& arg : std::span(args_).subspan(distinct_ ? 0 : 1)) SkipNulls(arg);
    return Add(kCount, distinct_ ? StructOf(args_) : args_[0]);
  }

  ScalarExpr FieldName(size_t index) const {
    return MakeLiteral(Value::String(fmt::format("c{}", index)), kVarchar, span_);
  }

  ScalarExpr StructOf(const std::vector<ScalarExpr>& values) const {
    std::vector<ScalarExpr> parts;
    for (const ScalarExpr& value : values)
      parts.insert(parts.end(), {FieldName(parts.size() / 2), value});
    return CallFunction("named_struct", std::move(parts), span_);
  }

  // The extreme of the pairs (key, value) needs neither the rows nor their order. An ORDER BY,
  // which settles ties, does need them.
  ScalarExpr ArgExtreme() {
    const ScalarExpr& value = args_[0];
    const ScalarExpr& key = args_[1];
    if (args_.size() > 2) return Several(value, key, args_[2]);
    SkipNulls(key);
    distinct_ = false;
    if (order_.empty())
      return CallFunction("get_field", {Add(function_, StructOf({key, value})), FieldName(1)},
                          span_);
    order_.insert(order_.begin(), {AsKey(key), function_ == kMax});
    return Add(kFirstValue, value);
  }

  // A list of the values with the `count` most extreme keys.
  ScalarExpr Several(const ScalarExpr& value, const ScalarExpr& key, const ScalarExpr& count) {
    const ScalarExpr constant = Fold(count);
    const Value* number = constant.type() == kBigint ? constant.AsLiteral() : nullptr;
    if (number == nullptr || number->is_null() || number->integer() < 1) {
      throw Error(
          ErrorCategory::kBind,
          fmt::format(
              "the last argument of {} is a number of values, and must be a positive constant",
              Uppercase(expr_.text)),
          count.span(),
          aggregate_.form == AggregateForm::kExtreme ? "greatest and least compare their arguments"
                                                     : "");
    }
    SkipNulls(key);
    order_.insert(order_.begin(), {AsKey(key), function_ == kMax});
    return Expand("array_slice($1, 1, $2)", {Add(kList, value), constant});
  }

  ScalarExpr WeightedAverage() {
    RefuseDistinctPairs();
    SkipNulls(args_[0]);
    const ScalarExpr weight = Number(args_[1]);
    return Expand("$1 / $2",
                  {Add(kSum, Expand("$1 * $2", {Number(args_[0]), weight})), Add(kSum, weight)});
  }

  // The fraction is the argument at `place`, and may be a list of them. One after it would tune an
  // approximation.
  ScalarExpr Percentiles(const ScalarExpr& value, size_t place) const {
    if (args_.size() > place + 1) {
      const ScalarExpr size = Fold(args_.back());
      if (size.type() != kBigint || size.AsLiteral() == nullptr)
        Fail(ErrorCategory::kBind, size.span(),
             "the last argument of {} must be a constant integer", Uppercase(expr_.text));
    }
    const ScalarExpr fractions = Fold(args_[place]);
    const Value* list = fractions.type().kind == TypeKind::kList ? fractions.AsLiteral() : nullptr;
    if (list == nullptr || list->is_null() || list->string().empty())
      return Percentile(value, args_[place]);
    std::vector<ScalarExpr> results;
    for (const Item item : Items(list->string()))
      results.push_back(Percentile(
          value, MakeLiteral(item.ToValue(), fractions.type().element(), fractions.span())));
    return MakeIf(MakeCondition(expr::IsNull{true}, {results[0]}, span_),
                  CallFunction("make_array", results, span_));
  }

  ScalarExpr Percentile(const ScalarExpr& value, ScalarExpr fraction) const {
    if (IsDescending() && function_ == kPercentileDisc) {
      // A negative fraction counts from the largest value, but zero has no sign.
      fraction = Fold(binder_.Expand("0 - $1", {Number(fraction)}, fraction.span()));
      if (fraction.AsLiteral() != nullptr && *fraction.AsLiteral() == Value::Double(0))
        fraction = MakeLiteral(Value::Double(1), kDouble, fraction.span());
    } else if (IsDescending()) {
      fraction = binder_.Expand("1 - $1", {fraction}, fraction.span());
    }
    const DataType type = value.type();
    if (function_ == kPercentile && (IsPointInTime(type) || type == kInterval))
      return TimeOf(Add(kPercentile, MicrosOf(value), fraction), type);
    return Add(function_, value, fraction);
  }

  ScalarExpr MicrosOf(const ScalarExpr& time) const {
    return Expand(time.type() == kInterval ? "epoch($1) * 1e6" : "epoch_us($1)", {time});
  }

  // The reverse of MicrosOf, to the nearest microsecond. A DATE becomes a TIMESTAMP.
  ScalarExpr TimeOf(const ScalarExpr& micros, DataType type) const {
    const ScalarExpr whole = Expand("CAST(round($1) AS BIGINT)", {micros});
    if (type == kInterval)
      return Expand(
          "TIMESTAMP '1970-01-01' + $1 * INTERVAL '1 microsecond' - TIMESTAMP '1970-01-01'",
          {whole});
    const ScalarExpr time = Expand(IsZoned(type) ? "timezone('UTC', $1)" : "$1",
                                   {CallFunction("to_timestamp_micros", {whole}, span_)});
    return type == kDate || type == time.type() ? time : MakeCast(time, type, span_);
  }

  const ExprBinder& binder_;
  const AggregateName& aggregate_;
  AggregateFunction function_;
  const Expr& expr_;
  Span span_;
  CallClauses no_clauses_;
  const CallClauses& clauses_;
  AddAggregate add_;

  // Every call that the form makes has the last three.
  std::vector<ScalarExpr> args_;
  bool distinct_;
  std::vector<SortKey> order_;
  std::optional<ScalarExpr> filter_;
};

}  // namespace

ScalarExpr BindAggregateForm(const ExprBinder& binder, const AggregateName& aggregate,
                             const Expr& expr, AddAggregate add) {
  return AggregateFormBinder(binder, aggregate, expr, add).Bind();
}

}  // namespace qe::sql
