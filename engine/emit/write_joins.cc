// The part of QueryWriter that writes joins.
#include <algorithm>

#include "engine/emit/query_writer.h"
#include "engine/plan/properties/properties.h"

namespace qe::emit {
namespace {

std::string Condition(const std::vector<std::string>& conjuncts) {
  return conjuncts.empty() ? "TRUE" : Joined(conjuncts, " AND ");
}

bool HasJoinKey(const Join& join, const Operator& op) {
  return std::ranges::any_of(join.predicate.conjuncts, [&](const ScalarExpr& conjunct) {
    const auto is_of = [&](size_t arg, size_t side) {
      const Column* column = conjunct.arg(arg).AsColumn();
      return column != nullptr && op.input(side)->properties().Has(*column);
    };
    return IsEquality(conjunct) && ((is_of(0, 0) && is_of(1, 1)) || (is_of(0, 1) && is_of(1, 0)));
  });
}

}  // namespace

using enum SqlDialect;

void QueryWriter::Absorb(SelectDraft& draft, const SelectDraft& other) {
  draft.with.insert(draft.with.end(), other.with.begin(), other.with.end());
  draft.is_recursive |= other.is_recursive;
}

std::vector<std::string> QueryWriter::JoinCondition(const Join& join, const SelectDraft& left,
                                                    const SelectDraft& right) {
  ColumnTexts both = left.Texts();
  both.merge(right.Texts());
  const ExprWriter writer = Exprs(std::move(both));
  std::vector<std::string> conjuncts = writer.Conjuncts(join.predicate);
  if (join.membership)
    conjuncts.push_back(fmt::format("COALESCE({}, TRUE)", writer.Write(*join.membership)));
  return conjuncts;
}

SelectDraft QueryWriter::Joining(const Join& join, JoinKind kind, const Operator& left_op,
                                 const Operator& right_op) {
  constexpr std::array kKeywords = {"JOIN",      "LEFT JOIN", "FULL JOIN",
                                    "SEMI JOIN", "ANTI JOIN", "ANTI JOIN"};
  const bool as_exists = IsLeftOnly(kind) && !speller_.Is(kQe, kSpark);
  SelectDraft left = Sorted(as_exists ? SelectDraft::kWhere : SelectDraft::kJoins, Write(left_op));
  SelectDraft right =
      Sorted(as_exists ? SelectDraft::kWhere : SelectDraft::kTable, Write(right_op));
  const std::vector<std::string> condition = JoinCondition(join, left, right);
  if (as_exists) {
    right.where.insert(right.where.end(), condition.begin(), condition.end());
    right.outputs.clear();
    left.where.push_back(fmt::format("{}EXISTS {}", kind == JoinKind::kSemi ? "" : "NOT ",
                                     Parenthesized(Inner(right, {}))));
    left.stage = SelectDraft::kWhere;
    return left;
  }
  Absorb(left, right);
  left.from += kind == JoinKind::kInner && condition.empty()
                   ? "\nCROSS JOIN " + right.from
                   : fmt::format("\n{} {} ON {}", kKeywords[static_cast<size_t>(kind)], right.from,
                                 Condition(condition));
  if (!IsLeftOnly(kind))
    left.outputs.insert(left.outputs.end(), right.outputs.begin(), right.outputs.end());
  if (kind == JoinKind::kFull) left.order.clear();
  left.stage = SelectDraft::kJoins;
  return left;
}

SelectDraft QueryWriter::Write(const Join& join, const Operator& op) {
  if (join.kind != JoinKind::kFull || !speller_.Is(kPostgres) || HasJoinKey(join, op))
    return Joining(join, join.kind, *op.input(0), *op.input(1));
  // PostgreSQL runs a full join only by hashing or merging.
  const SelectDraft matched = Joining(join, JoinKind::kLeft, *op.input(0), *op.input(1));
  SelectDraft rest = Joining(join, JoinKind::kAnti, *op.input(1), *op.input(0));
  std::vector<Output> nulls;
  for (const Column& column : op.input(0)->columns())
    nulls.push_back({column, speller_.Literal({}, column.type()), true});
  rest.outputs.insert(rest.outputs.begin(), nulls.begin(), nulls.end());
  const std::vector<std::string> names = DistinctNames(matched.outputs, speller_);
  return Over(Parenthesized(Parenthesized(Inner(matched, names)) + " UNION ALL " +
                            Parenthesized(Inner(rest, names))),
              matched.outputs, names);
}

SelectDraft QueryWriter::Write(const Lateral& lateral, const Operator& op) {
  SelectDraft left = Sorted(SelectDraft::kJoins, Write(*op.input()));
  const Subplan& subplan = *lateral.subquery.As<expr::Subquery>()->plan;
  std::vector<Output> outputs;
  for (const Column& column : subplan.root->columns()) outputs.push_back({column});
  const std::vector<std::string> names = DistinctNames(outputs, speller_);
  for (size_t i = 0; i < outputs.size(); ++i) outputs[i].column = lateral.columns[i];
  const SelectDraft right =
      Over(Exprs(left.Texts()).Subquery(subplan, lateral.subquery.args()), outputs, names);
  left.from += lateral.keeps_unmatched ? "\nLEFT JOIN LATERAL " + right.from + " ON TRUE"
                                       : "\nCROSS JOIN LATERAL " + right.from;
  left.outputs.insert(left.outputs.end(), right.outputs.begin(), right.outputs.end());
  left.stage = SelectDraft::kJoins;
  return left;
}

SelectDraft QueryWriter::Write(const Unnest& unnest, const Operator& op) {
  if (!speller_.Is(SqlDialect::kQe, SqlDialect::kPostgres) &&
      !(speller_.Is(SqlDialect::kDuckdb) && unnest.lists.size() == 1))
    speller_.Refuse("UNNEST", op.span());
  SelectDraft left = Sorted(SelectDraft::kJoins, Write(*op.input()));
  if (left.from.empty()) left = Wrapped(std::move(left));
  const ExprWriter writer = Exprs(left.Texts());
  std::vector<Output> outputs;
  for (const Column& column : std::span(op.columns()).subspan(op.input()->columns().size()))
    outputs.push_back({column});
  const std::vector<std::string> names = DistinctNames(outputs, speller_);
  const std::string call = fmt::format(
      "unnest({}){}",
      Joined(unnest.lists, ", ", [&](const ProjectItem& list) { return writer.Write(list.expr); }),
      unnest.position ? " WITH ORDINALITY" : "");
  const SelectDraft right = Over(call, outputs, names);
  left.from += fmt::format("\n{} JOIN {} ({}){}", unnest.keeps_empty ? "LEFT" : "CROSS", right.from,
                           Joined(names, ", "), unnest.keeps_empty ? " ON TRUE" : "");
  left.outputs.insert(left.outputs.end(), right.outputs.begin(), right.outputs.end());
  left.stage = SelectDraft::kJoins;
  return left;
}

}  // namespace qe::emit
