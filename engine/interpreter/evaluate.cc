#include "engine/interpreter/evaluate.h"

#include <algorithm>
#include <cmath>

#include "engine/base/overloaded.h"
#include "engine/base/watch.h"
#include "engine/functions/generic.h"
#include "engine/plan/model/find_column.h"
#include "engine/plan/model/lambda.h"
#include "engine/plan/properties/properties.h"

namespace qe::oracle {
namespace {

// An error travels as a value until an operator raises it, since something may yet mask it.
struct Outcome {
  Value value;  // NULL if there is an error.
  std::shared_ptr<const Error> error;
};

Outcome Try(const ScalarExpr& expr, const InputRows& input);

Outcome Read(const expr::ColumnRef& ref, const InputRows& input) {
  const Column& column = ref.column;
  if (ref.outer_depth > 0) return {input.context.outer.at(column.id())};
  for (size_t i = 0; i < input.owner.inputs().size(); ++i) {
    const std::vector<Column>& columns = input.owner.input(i)->columns();
    const Column* found = FindColumnIn(columns, column.id(), &Column::id);
    if (found != nullptr) return {(*input.rows[i])[found - columns.data()]};
  }
  FailInvariant("an expression reads only its operator's inputs");
}

Outcome Apply(const Function& function, const ScalarExpr& call, const InputRows& input) {
  Row arguments;
  for (const ScalarExpr& arg : call.args()) {
    Outcome argument = Try(arg, input);
    if (argument.error) return argument;
    arguments.push_back(std::move(argument.value));
  }
  const Signature types = SignatureOf(call);
  Value result;
  const Fault fault = function.Apply(types, arguments, result);
  if (fault == Fault::kNone) return {result};
  const auto* cast = call.As<expr::Cast>();
  if (cast != nullptr && cast->tries) return {};
  const size_t quoted = QuotedArgument(fault);
  const std::string text = fault == Fault::kDescribed ? result.string()
                           : types.arguments[quoted] == kVarchar && !arguments[quoted].is_null()
                               ? arguments[quoted].string()
                               : "";
  return {.error = std::make_shared<Error>(FaultError(fault, types.result, text, call.span()))};
}

Outcome ApplyToItems(const expr::ForEachItem& each, const ScalarExpr& expr,
                     const InputRows& input) {
  Row parameters(1);
  for (const ScalarExpr& arg : expr.args()) {
    Outcome argument = Try(arg, input);
    if (argument.error) return argument;
    parameters.push_back(std::move(argument.value));
  }
  // The list's place goes to the position, after the item.
  const Value list = std::exchange(parameters[1], Value::Integer(0));
  if (list.is_null()) return {};
  const Lambda& lambda = *each.lambda;
  Packer results;
  for (const Item item : Items(list.string())) {
    parameters[0] = item.ToValue();
    parameters[1] = Value::Integer(parameters[1].integer() + 1);
    Outcome result = Try(lambda.body(), {input.context, lambda.owner(), {&parameters}});
    if (result.error) return result;
    if (!each.filters) results.Add(Item::Of(result.value, lambda.body().type()));
    if (each.filters && result.value.is_true()) results.Add(item);
    RequireValueFits(results.packed().size());
  }
  return {Value::String(std::move(results).Take())};
}

Outcome Compare(CompareOp op, const Outcome& a, DataType a_type, const Outcome& b,
                DataType b_type) {
  if (a.error || b.error) return a.error ? a : b;
  return {Compared(op, a.value, a_type, b.value, b_type)};
}

// AND or OR: the decisive value wins, then an error, then NULL.
Outcome Connect(bool decisive, const std::vector<Outcome>& operands) {
  Outcome result{Value::Boolean(!decisive)};
  for (const Outcome& operand : operands) {
    if (operand.value == Value::Boolean(decisive)) return operand;
    if (operand.value.is_null() && !result.error) result = operand;
  }
  return result;
}

Outcome Not(const Outcome& operand) {
  return operand.value.is_null() ? operand : Outcome{Value::Boolean(operand.value.is_false())};
}

Outcome Answer(const Subplan& subplan, const std::vector<Row>& rows, const ScalarExpr& subquery,
               const InputRows& input) {
  if (subplan.kind == SubqueryKind::kExists) return {Value::Boolean(!rows.empty())};
  if (subplan.kind == SubqueryKind::kScalar) return {rows.empty() ? Value() : rows[0][0]};
  if (subplan.kind == SubqueryKind::kScalarOfVector)
    return {rows.size() == 1 ? rows[0].back() : Value::Double(NAN)};
  Outcome operand = Try(subquery.arg(0), input);
  if (operand.error) return operand;
  if (input.context.observer != nullptr) input.context.observer->Worked(rows.size());
  std::vector<Outcome> equalities;
  equalities.reserve(rows.size());
  for (const Row& row : rows) {
    equalities.push_back(Compare(subquery.As<expr::Subquery>()->op, operand, subquery.arg(0).type(),
                                 {row[0]}, subplan.column().type()));
  }
  return Connect(true, equalities);
}

Outcome Ask(const Subplan& subplan, const ScalarExpr& subquery, const InputRows& input) {
  if (!subplan.is_correlated())
    return Answer(subplan, input.context.uncorrelated.at(&subplan), subquery, input);
  try {
    return Answer(subplan, RowsFor(subplan, input), subquery, input);
  } catch (const Error& error) {
    if (error.category() != ErrorCategory::kRuntime) throw;
    return {.error = std::make_shared<Error>(error)};
  }
}

Outcome Try(const ScalarExpr& expr, const InputRows& input) {
  Checkpoint();
  const std::vector<ScalarExpr>& args = expr.args();
  const auto arg = [&](size_t index) { return Try(args[index], input); };
  return std::visit(
      Overloaded{
          [&](const expr::ColumnRef& ref) { return Read(ref, input); },
          [&](const expr::Subquery& subquery) {
            const Outcome answer = Ask(*subquery.plan, expr, input);
            return subquery.negated ? Not(answer) : answer;
          },
          [&](const expr::Literal& literal) { return Outcome{literal.value}; },
          [&](const expr::Application& call) { return Apply(*call.function, expr, input); },
          [&](const expr::Compare& compare) {
            if (compare.semantics == ExprSemantics::kPromql) {
              return Outcome{Value::Boolean(
                  HoldsForFloats(compare.op, arg(0).value.real(), arg(1).value.real()))};
            }
            return Compare(compare.op, arg(0), args[0].type(), arg(1), args[1].type());
          },
          [&](const expr::Connective& connective) {
            std::vector<Outcome> operands(args.size());
            for (size_t i = 0; i < args.size(); ++i) operands[i] = arg(i);
            return Connect(connective.decisive, operands);
          },
          [&](const expr::IsNull& test) {
            Outcome operand = arg(0);
            if (operand.error) return operand;
            return Outcome{Value::Boolean(operand.value.is_null() != test.negated)};
          },
          [&](const expr::IsDistinct& test) {
            const Outcome a = arg(0);
            const Outcome b = arg(1);
            Outcome equal = Compare(CompareOp::kEqual, a, args[0].type(), b, args[1].type());
            if (equal.error) return equal;
            return Outcome{
                Value::Boolean((equal.value.is_true() ||
                                (a.value.is_null() && b.value.is_null())) == test.negated)};
          },
          [&](const expr::InList& list) {
            const Outcome operand = arg(0);
            std::vector<Outcome> equalities;
            for (size_t i = 1; i < args.size(); ++i) {
              equalities.push_back(
                  Compare(CompareOp::kEqual, operand, args[0].type(), arg(i), args[i].type()));
            }
            const Outcome found = Connect(true, equalities);
            return list.negated ? Not(found) : found;
          },
          [&](const expr::Not&) { return Not(arg(0)); },
          [&](const expr::Case&) {
            for (size_t i = 0; i + 1 < args.size(); i += 2) {
              Outcome condition = arg(i);
              if (condition.error) return condition;
              if (condition.value.is_true()) return arg(i + 1);
            }
            return arg(args.size() - 1);
          },
          [&](const expr::Coalesce&) {
            for (size_t i = 0; i < args.size(); ++i) {
              if (Outcome choice = arg(i); choice.error || !choice.value.is_null()) return choice;
            }
            return Outcome{};
          },
          [&](const expr::ForEachItem& each) { return ApplyToItems(each, expr, input); },
          [&](const expr::EvalTimestamp&) { return Outcome{Value::Double(input.context.seconds)}; },
          [&](const expr::Fails&) { return Outcome{Value::Boolean(arg(0).error != nullptr)}; },
      },
      expr.payload());
}

}  // namespace

Value Evaluate(const ScalarExpr& expr, const InputRows& input) {
  Outcome outcome = Try(expr, input);
  if (outcome.error) throw Error(*outcome.error);
  return std::move(outcome.value);
}

std::vector<Row> RowsFor(const Subplan& subplan, const InputRows& input) {
  const Context& context = input.context;
  if (!subplan.is_correlated()) return context.uncorrelated.at(&subplan);
  Context inside{context.tables, context.observer, context.uncorrelated, context.shared};
  for (const auto& [column, depth] : subplan.correlation) {
    inside.outer[column.id()] = Read({column, depth - 1}, input).value;
  }
  return RowsOf(subplan, inside);
}

bool Satisfies(const Predicate& predicate, const InputRows& input) {
  std::shared_ptr<const Error> error;
  for (const ScalarExpr& conjunct : predicate.conjuncts) {
    const Outcome outcome = Try(conjunct, input);
    if (!outcome.error && !outcome.value.is_true()) return false;
    if (!error) error = outcome.error;
  }
  if (error) throw Error(*error);
  return true;
}

}  // namespace qe::oracle
