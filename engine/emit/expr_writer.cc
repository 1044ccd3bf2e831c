#include "engine/emit/expr_writer.h"

#include <cmath>

#include "engine/base/limits.h"
#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/emit/function_forms.h"
#include "engine/functions/helper_names.h"
#include "engine/plan/model/lambda.h"

namespace qe::emit {
namespace {

using enum SqlDialect;

constexpr DataType kInteger{.narrow_bits = 32};
// A form may repeat an argument, so nesting multiplies size.
constexpr size_t kMaxExpressionBytes = size_t{64} << 20;

bool IsAtomic(std::string_view form) {
  if (form.starts_with("CASE ")) return form.ends_with(" END");
  int depth = 0;
  return std::ranges::none_of(form, [&](char c) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    return depth == 0 && (c == ' ' || c == '-');
  });
}

bool Orders(CompareOp op) { return op != CompareOp::kEqual && op != CompareOp::kNotEqual; }

}  // namespace

std::string OrderByClause(std::span<const OrderKey> keys, const Speller& speller) {
  return "ORDER BY " + Joined(keys, ", ", [&](const OrderKey& key) {
           return fmt::format("{}{} NULLS {}", speller.Comparable(key.text, key.type, true),
                              key.descending ? " DESC" : "", key.nulls_first ? "FIRST" : "LAST");
         });
}

std::string ExprWriter::Operand(const ScalarExpr& expr) const {
  const auto [sql, is_atomic] = Spell(expr);
  return is_atomic ? sql : '(' + sql + ')';
}

std::string ExprWriter::Compared(const ScalarExpr& operand, bool orders) const {
  const Value* literal = operand.AsLiteral();
  return speller_.Comparable(
      literal != nullptr ? speller_.LooseLiteral(*literal, operand.type()) : Operand(operand),
      operand.type(), orders);
}

std::vector<std::string> ExprWriter::Conjuncts(const Predicate& predicate) const {
  std::vector<std::string> texts;
  for (const ScalarExpr& conjunct : predicate.conjuncts) {
    // A screen only saves work: what it screens for is tested again above.
    if (!speller_.Is(kQe) && ScreenedBy(conjunct) != nullptr) continue;
    const bool binds_tightly = conjunct.As<expr::Compare>() != nullptr ||
                               conjunct.As<expr::IsNull>() != nullptr ||
                               conjunct.As<expr::InList>() != nullptr;
    // Here NULL is as good as FALSE, so Spark's own IN will do, and can become a join.
    if (const auto* subquery = conjunct.As<expr::Subquery>(); subquery && speller_.Is(kSpark)) {
      texts.push_back(Question(conjunct, *subquery).sql);
      continue;
    }
    // A bare AND would be read as several conjuncts, among which NULL masks an error.
    if (speller_.Is(kQe) && conjunct.payload() == expr::Payload(expr::kAnd)) {
      texts.push_back(fmt::format("COALESCE({}, FALSE)", Write(conjunct)));
      continue;
    }
    texts.push_back(binds_tightly ? Write(conjunct) : Operand(conjunct));
  }
  return texts;
}

ExprWriter::Text ExprWriter::Filled(std::string_view form, const ScalarExpr& call) const {
  std::vector<std::string> operands;
  operands.reserve(call.args().size());
  const bool in_utc = !speller_.Is(kQe) && call.AsApplication() != nullptr && IsWrittenInUtc(call);
  for (const ScalarExpr& arg : call.args()) {
    operands.push_back(Operand(arg));
    if (in_utc && IsZoned(arg.type())) operands.back() = speller_.AcrossUtc(operands.back());
  }
  const auto* cast = call.As<expr::Cast>();
  const bool gives_instant = in_utc && IsZoned(call.type());
  const DataType result = gives_instant ? kTimestamp : cast != nullptr ? cast->target : call.type();
  Text text{.is_atomic = IsAtomic(form)};
  for (size_t at = 0; at < form.size(); ++at) {
    const char mark = form[at];
    const char hole = at + 1 < form.size() ? form[at + 1] : ' ';
    if (IsDigit(hole) && std::string_view("$#@!").find(mark) != std::string_view::npos) {
      const std::string& operand = operands[hole - '1'];
      const DataType type = call.arg(hole - '1').type();
      text.sql += mark == '$'   ? operand
                  : mark == '#' ? speller_.Cast(operand, kInteger)
                  : mark == '!'
                      ? speller_.Cast(operand, type)
                      : speller_.Cast(operand, DataType::Decimal(kMaxPrecision, type.scale));
    } else if (mark == '$') {
      text.sql += hole == 'T'
                      ? speller_.Type(result)
                      : speller_.Literal(Value::Double(hole == 'N' ? NAN : INFINITY), kDouble);
    } else {
      text.sql += mark;
      continue;
    }
    ++at;
  }
  if (gives_instant) text.sql = speller_.AcrossUtc(text.sql);
  if (text.sql.size() > kMaxExpressionBytes) {
    Fail(ErrorCategory::kLimit, call.span(), "an expression may take at most {} bytes as SQL",
         kMaxExpressionBytes);
  }
  return text;
}

// The calls that take any number of arguments, which a form has no holes for.
std::optional<std::string> ExprWriter::VariadicCall(const ScalarExpr& call) const {
  const std::string_view name = call.AsApplication()->function->name;
  if (name != "make_array" && name != "named_struct" &&
      !(speller_.Is(kQe) && call.args().size() > 9))
    return std::nullopt;
  std::vector<std::string> args;
  for (const ScalarExpr& arg : call.args()) args.push_back(Write(arg));
  if (speller_.Is(kQe)) return fmt::format("{}({})", name, Joined(args, ", "));
  if (name == "make_array") return speller_.List(args, call.type());
  std::vector<std::string> values;
  for (size_t i = 1; i < args.size(); i += 2) values.push_back(args[i]);
  return speller_.Struct(values, call.type());
}

std::string ExprWriter::ForEachItem(const ScalarExpr& expr, const expr::ForEachItem& each) const {
  if (!speller_.Is(kQe, kDuckdb)) speller_.Refuse("a lambda", expr.span());
  const std::vector<Column>& parameters = each.lambda->parameters();
  ExprWriter inside(speller_, {}, outer_, write_subplan_);
  inside.lambda_depth_ = lambda_depth_ + 1;
  std::vector<std::string> names;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool is_own = i < Lambda::kOwnParameters;
    if (is_own)
      names.push_back(
          fmt::format("{}{}{}", kHelperPrefix, parameters[i].name(), inside.lambda_depth_));
    inside.inputs_[parameters[i].id()] =
        is_own ? names[i] : Operand(expr.arg(i + 1 - Lambda::kOwnParameters));
  }
  return fmt::format("list_{}({}, lambda {}: {})", each.filters ? "filter" : "transform",
                     Write(expr.arg(0)), Joined(names, ", "), inside.Write(each.lambda->body()));
}

ExprWriter::Text ExprWriter::Application(const ScalarExpr& call) const {
  if (std::optional<std::string> sql = VariadicCall(call)) return {*std::move(sql)};
  Text text = Filled(FormOf(call, speller_), call);
  const auto* cast = call.As<expr::Cast>();
  // In qe a narrow integer computes as a BIGINT.
  if (cast != nullptr && cast->target != call.type() && !speller_.Is(kQe))
    return {speller_.Cast(text.sql, call.type())};
  return text;
}

std::string ExprWriter::Subquery(const Subplan& subplan,
                                 std::span<const ScalarExpr> correlation) const {
  ColumnTexts outer;
  for (size_t i = 0; i < correlation.size(); ++i) {
    const auto* ref = correlation[i].As<expr::ColumnRef>();
    if (speller_.Is(kSpark) && ref != nullptr && !inputs_.contains(ref->column.id()))
      speller_.Refuse("a subquery that reads a column from two levels out", correlation[i].span());
    outer[subplan.correlation[i].column.id()] = Operand(correlation[i]);
  }
  return write_subplan_(subplan, std::move(outer));
}

ExprWriter::Text ExprWriter::Question(const ScalarExpr& expr,
                                      const expr::Subquery& subquery) const {
  const Subplan& subplan = *subquery.plan;
  const std::string query =
      Subquery(subplan, std::span(expr.args()).last(subplan.correlation.size()));
  const std::string_view negation = subquery.negated ? "NOT " : "";
  if (subplan.kind == SubqueryKind::kScalar) return {query};
  if (subplan.kind == SubqueryKind::kExists)
    return {fmt::format("{}EXISTS {}", negation, query), false};
  const std::string operand =
      speller_.Comparable(Operand(expr.arg(0)), expr.arg(0).type(), Orders(subquery.op));
  if (subquery.op == CompareOp::kEqual)
    return {fmt::format("{} {}IN {}", operand, negation, query), false};
  if (speller_.Is(kSpark)) speller_.Refuse("a comparison with ANY or ALL", expr.span());
  const std::string any = fmt::format("{} {} ANY {}", operand, SymbolOf(subquery.op), query);
  return {subquery.negated ? "NOT (" + any + ')' : any, false};
}

ExprWriter::Text ExprWriter::Spell(const ScalarExpr& expr) const {
  const std::span<const ScalarExpr> args = expr.args();
  const auto write = [&](const ScalarExpr& arg) { return Write(arg); };
  const auto operand = [&](const ScalarExpr& arg) { return Operand(arg); };
  const auto compared = [&](const ScalarExpr& arg) { return Compared(arg); };
  const auto negation = [](bool negated) { return negated ? "NOT " : ""; };
  return std::visit(
      Overloaded{
          [&](const expr::ColumnRef& ref) -> Text {
            // An outer column may have been copied into the input.
            const auto input = inputs_.find(ref.column.id());
            return {input != inputs_.end() ? input->second : outer_.at(ref.column.id())};
          },
          [&](const expr::Literal& literal) -> Text {
            return {speller_.Literal(literal.value, expr.type())};
          },
          [&](const expr::Application&) { return Application(expr); },
          [&](const expr::Compare& compare) -> Text {
            return {fmt::format("{} {} {}", Compared(args[0], Orders(compare.op)),
                                SymbolOf(compare.op), Compared(args[1])),
                    false};
          },
          [&](const expr::Connective& connective) -> Text {
            return {Joined(args, connective.decisive ? " OR " : " AND ", operand), false};
          },
          [&](const expr::IsNull& test) -> Text {
            return {fmt::format("{} IS {}NULL", Operand(args[0]), negation(test.negated)), false};
          },
          [&](const expr::IsDistinct& test) -> Text {
            return {fmt::format("{} IS {}DISTINCT FROM {}", Compared(args[0]),
                                negation(test.negated), Compared(args[1])),
                    false};
          },
          [&](const expr::InList& list) -> Text {
            if (args.size() == 1 && !speller_.Is(kQe)) return {list.negated ? "TRUE" : "FALSE"};
            return {fmt::format("{} {}IN ({})", Compared(args[0]), negation(list.negated),
                                Joined(args.subspan(1), ", ", compared)),
                    false};
          },
          [&](const expr::Not&) -> Text { return {"NOT " + Operand(args[0]), false}; },
          [&](const expr::Case&) -> Text {
            std::string sql = "CASE";
            for (size_t i = 0; i + 1 < args.size(); i += 2)
              sql += fmt::format(" WHEN {} THEN {}", Write(args[i]), Write(args[i + 1]));
            return {fmt::format("{} ELSE {} END", sql, Write(args.back()))};
          },
          [&](const expr::Coalesce&) -> Text {
            if (args.size() == 1) return Spell(args[0]);
            return {fmt::format("COALESCE({})", Joined(args, ", ", write))};
          },
          [&](const expr::Fails&) -> Text {
            if (!speller_.Is(kQe))
              speller_.Refuse("a test of whether an expression fails", expr.span());
            return {fmt::format("{}fails({})", kHelperPrefix, Write(args[0]))};
          },
          [&](const expr::Subquery& subquery) -> Text {
            if (!speller_.Is(kSpark) || subquery.plan->kind == SubqueryKind::kScalar ||
                subquery.plan->kind == SubqueryKind::kExists)
              return Question(expr, subquery);
            // Spark's IN and NOT IN are FALSE where they should be NULL.
            expr::Subquery opposite = subquery;
            opposite.negated = !subquery.negated;
            const std::string holds = Question(expr, subquery).sql;
            return {fmt::format("CASE WHEN {} THEN TRUE WHEN {} THEN FALSE END", holds,
                                Question(expr, opposite).sql)};
          },
          [&](const expr::ForEachItem& each) -> Text { return {ForEachItem(expr, each)}; },
          [](const expr::EvalTimestamp&) -> Text { FailInvariant("only PromQL has time()"); },
      },
      expr.payload());
}

}  // namespace qe::emit
