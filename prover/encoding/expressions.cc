#include "prover/encoding/expressions.h"

#include "prover/encoding/functions.h"
#include "prover/encoding/operators.h"

#include "engine/base/overloaded.h"
#include "engine/plan/model/find_column.h"

namespace qe::prover {
namespace {

using Operands = std::vector<Computed>;

Cell ReadColumn(const expr::ColumnRef& ref, const InputCells& input) {
  if (ref.outer_depth > 0) return input.context.outer.at(ref.column.id());
  for (size_t i = 0; i < input.owner.inputs().size(); ++i) {
    const std::vector<Column>& columns = input.owner.input(i)->columns();
    const Column* found = FindColumnIn(columns, ref.column.id(), &Column::id);
    if (found != nullptr) return (*input.rows[i])[found - columns.data()];
  }
  FailInvariant("an expression reads only its operator's inputs");
}

Computed Condition(const Term& holds, const Term& fails) {
  return {{holds.ctx().bool_val(false), holds}, fails};
}

Computed Negation(Computed operand, bool negates = true) {
  if (negates) operand.cell.value = Not(operand.cell.value);
  return operand;
}

Computed Choice(const Term& condition, const Computed& then, const Computed& otherwise) {
  return {If(condition, then.cell, otherwise.cell), If(condition, then.fails, otherwise.fails)};
}

Computed Comparison(Problem& problem, CompareOp op, const Computed& a, DataType a_type,
                    const Computed& b, DataType b_type) {
  const Term null = Or(a.cell.null, b.cell.null);
  return {
      {null, null.is_true() ? problem.Boolean(false)
                            : Compares(problem, op, a.cell.value, a_type, b.cell.value, b_type)},
      Or(a.fails, b.fails)};
}

// AND or OR: the decisive value wins, then an error, then NULL.
Computed Connection(z3::context& z3, bool decisive, const Operands& operands) {
  Terms deciding;
  Terms nulls;
  Terms errors;
  for (const Computed& operand : operands) {
    deciding.push_back(operand.Is(decisive));
    nulls.push_back(operand.cell.null);
    errors.push_back(operand.fails);
  }
  const Term is_open = Not(Any(z3, deciding));
  return {{And(is_open, Any(z3, nulls)), decisive ? Not(is_open) : is_open},
          And(is_open, Any(z3, errors))};
}

Computed AnswerOf(const ScalarExpr& subquery, const Relation& rows, const InputCells& input) {
  Problem& problem = input.context.problem;
  z3::context& z3 = problem.z3();
  const Subplan& subplan = *subquery.As<expr::Subquery>()->plan;
  const Term never = problem.Boolean(false);
  problem.Spend(rows.slots.size());
  if (subplan.kind == SubqueryKind::kExists) return Condition(Any(z3, rows.Presences()), never);
  if (subplan.kind == SubqueryKind::kScalar) {
    Cell only = problem.codec().Encode(Value(), subquery.type());
    for (const Slot& slot : rows.slots) only = If(slot.present, slot.cells[0], only);
    return {only, never};
  }
  const Computed operand = EncodeExpr(subquery.arg(0), input);
  Operands comparisons;
  for (const Slot& slot : rows.slots) {
    const Computed compared =
        Comparison(problem, subquery.As<expr::Subquery>()->op, {operand.cell, never},
                   subquery.arg(0).type(), {slot.cells[0], never}, subplan.column().type());
    comparisons.push_back(Choice(slot.present, compared, Condition(never, never)));
  }
  return {Connection(z3, true, comparisons).cell, operand.fails};
}

Computed CaseOf(const Operands& args) {
  Computed result = args.back();
  for (size_t i = args.size() - 1; i >= 2; i -= 2) {
    result = Choice(args[i - 2].Is(true), args[i - 1], result);
    result.fails = Or(args[i - 2].fails, result.fails);
  }
  return result;
}

Computed FirstNotNull(const Operands& args) {
  Computed result = args.back();
  for (size_t i = args.size() - 1; i-- > 0;) {
    const Cell& cell = args[i].cell;
    result = {If(cell.null, result.cell, Cell{cell.null.ctx().bool_val(false), cell.value}),
              Or(args[i].fails, And(cell.null, result.fails))};
  }
  return result;
}

Computed CallOf(Problem& problem, const ScalarExpr& call, const Operands& args) {
  Cells cells;
  Terms errors;
  for (const Computed& arg : args) {
    cells.push_back(arg.cell);
    errors.push_back(arg.fails);
  }
  const Computed result = EncodeCall(problem, call, cells);
  return {result.cell, Or(Any(problem.z3(), errors), result.fails)};
}

}  // namespace

Computed EncodeExpr(const ScalarExpr& expr, const InputCells& input) {
  Problem& problem = input.context.problem;
  z3::context& z3 = problem.z3();
  const Term never = problem.Boolean(false);
  problem.Spend(1);
  Operands args;
  if (expr.As<expr::Subquery>() == nullptr)
    for (const ScalarExpr& arg : expr.args()) args.push_back(EncodeExpr(arg, input));
  const auto compare = [&](CompareOp op, size_t other) {
    return Comparison(problem, op, args[0], expr.arg(0).type(), args[other],
                      expr.arg(other).type());
  };
  return std::visit(
      Overloaded{
          [&](const expr::ColumnRef& ref) { return Computed{ReadColumn(ref, input), never}; },
          [&](const expr::Subquery& subquery) {
            const Relation rows = RowsFor(*subquery.plan, input);
            const Computed answer = Negation(AnswerOf(expr, rows, input), subquery.negated);
            return Computed{answer.cell, Or(answer.fails, rows.Fails())};
          },
          [&](const expr::Literal& literal) {
            return Computed{problem.codec().Encode(literal.value, expr.type()), never};
          },
          [&](const expr::Application&) { return CallOf(problem, expr, args); },
          [&](const expr::Compare& comparison) { return compare(comparison.op, 1); },
          [&](const expr::Connective& connective) {
            return Connection(z3, connective.decisive, args);
          },
          [&](const expr::IsNull& test) {
            return Negation(Condition(args[0].cell.null, args[0].fails), test.negated);
          },
          [&](const expr::IsDistinct& test) {
            const Computed equal = compare(CompareOp::kEqual, 1);
            const Term same = Or(And(Not(equal.cell.null), equal.cell.value),
                                 And(args[0].cell.null, args[1].cell.null));
            return Negation(Condition(same, equal.fails), !test.negated);
          },
          [&](const expr::InList& list) {
            Operands equalities;
            for (size_t i = 1; i < args.size(); ++i)
              equalities.push_back(compare(CompareOp::kEqual, i));
            return Negation(Connection(z3, true, equalities), list.negated);
          },
          [&](const expr::Not&) { return Negation(args[0]); },
          [&](const expr::Case&) { return CaseOf(args); },
          [&](const expr::Coalesce&) { return FirstNotNull(args); },
          [&](const expr::Fails&) { return Condition(args[0].fails, never); },
          [&](const expr::ForEachItem&) -> Computed {
            throw Unencodable{"the solver does not take lambdas"};
          },
          [&](const expr::EvalTimestamp&) -> Computed {
            throw Unencodable{"the solver does not take PromQL"};
          },
      },
      expr.payload());
}

Computed EncodePredicate(const Predicate& predicate, const InputCells& input) {
  z3::context& z3 = input.context.problem.z3();
  Terms unrefuted;
  Terms errors;
  for (const ScalarExpr& conjunct : predicate.conjuncts) {
    const Computed computed = EncodeExpr(conjunct, input);
    unrefuted.push_back(Or(computed.fails, And(Not(computed.cell.null), computed.cell.value)));
    errors.push_back(computed.fails);
  }
  const Term passes = All(z3, unrefuted);
  return Condition(passes, And(passes, Any(z3, errors)));
}

Relation RowsFor(const Subplan& subplan, const InputCells& input) {
  const Context& context = input.context;
  if (!subplan.is_correlated()) return context.uncorrelated.at(&subplan);
  Context inside{context.problem, context.tables, context.uncorrelated, context.shared};
  for (const auto& [column, depth] : subplan.correlation)
    inside.outer.insert_or_assign(column.id(), ReadColumn({column, depth - 1}, input));
  return EncodeSubplan(subplan, inside);
}

Cell RowEvaluator::Value(const ScalarExpr& expr) {
  const Computed computed = EncodeExpr(expr, input_);
  errors_.push_back(computed.fails);
  return computed.cell;
}

Cell RowEvaluator::Key(const ScalarExpr& expr) {
  return Canonical(input_.context.problem, Value(expr), expr.type());
}

Cells RowEvaluator::Keys(std::span<const SortKey> keys) {
  Cells cells;
  for (const SortKey& key : keys) cells.push_back(Key(key.expr));
  return cells;
}

}  // namespace qe::prover
