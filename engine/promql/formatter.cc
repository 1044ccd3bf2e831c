#include "engine/promql/formatter.h"

#include <cmath>

#include "fmt/core.h"

#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

constexpr int kTightest = ast::kPowerPrecedence + 1;

int PrecedenceOf(const ast::Expr& expr) {
  if (const auto* binary = expr.As<ast::Binary>()) return binary->op->precedence;
  return expr.As<ast::Unary>() != nullptr ? ast::kSignPrecedence : kTightest;
}

// Formats `expr`, in parentheses if it binds more loosely than `precedence`.
std::string Operand(const ast::Expr& expr, int precedence) {
  return PrecedenceOf(expr) < precedence ? '(' + FormatExpr(expr) + ')' : FormatExpr(expr);
}

std::string Names(std::string_view keyword, const std::vector<std::string>& names) {
  return fmt::format(" {} ({})", keyword, Joined(names, ", ", FormatLabelName));
}

std::string FormatModifiers(const ast::Modifiers& modifiers) {
  std::string text;
  if (modifiers.at) {
    const auto anchor = [](ast::Modifiers::Anchor at) {
      return std::string(at == ast::Modifiers::Anchor::kStart ? "start()" : "end()");
    };
    text += " @ " + std::visit(Overloaded{anchor, [](int64_t at) { return FormatSeconds(at); }},
                               *modifiers.at);
  }
  if (const ast::ExprPtr& offset = modifiers.offset) {
    const bool is_signed =
        offset->As<ast::Unary>() != nullptr && PrecedenceOf(*offset->operands[0]) == kTightest;
    text += " offset " + Operand(*offset, is_signed ? 0 : kTightest);
  }
  return text;
}

// Each node without its operands.

std::string Own(const ast::Number& number) {
  if (number.is_duration) return FormatDuration(std::llround(number.value * 1000));
  return std::isinf(number.value) ? "Inf" : FormatSample(number.value);
}

std::string Own(const ast::String& string) { return Printable(QuoteString(string.text)); }

std::string Own(const ast::Selector& selector) {
  const auto format = [](const Matcher& matcher) {
    return fmt::format("{}{}{}", FormatLabelName(matcher.label()), matcher.symbol(),
                       Printable(QuoteString(matcher.text())));
  };
  std::string text = selector.name;
  if (text.empty() || !selector.matchers.empty())
    text += '{' + Joined(selector.matchers, ", ", format) + '}';
  if (selector.range != nullptr) text += '[' + FormatExpr(*selector.range) + ']';
  if (selector.extension != Extension::kNone)
    text += fmt::format(" {}", KeywordOf(selector.extension));
  return text + FormatModifiers(selector.modifiers);
}

std::string Own(const ast::PromqlSubquery& subquery) {
  return fmt::format("[{}:{}]{}", FormatExpr(*subquery.range),
                     subquery.step == nullptr ? "" : FormatExpr(*subquery.step),
                     FormatModifiers(subquery.modifiers));
}

std::string Own(const ast::Unary& unary) { return unary.negates ? "-" : "+"; }

std::string Own(const ast::Binary& binary) {
  std::string text = std::string(binary.op->symbol) + (binary.return_bool ? " bool" : "");
  if (const auto& matching = binary.matching)
    text += Names(matching->excludes ? "ignoring" : "on", matching->names);
  if (const auto& group = binary.group)
    text += Names(group->is_left ? "group_left" : "group_right", group->included);
  const auto& [left, right] = binary.fills;
  if (left && left == right) return text + fmt::format(" fill({})", FormatSample(*left));
  if (left) text += fmt::format(" fill_left({})", FormatSample(*left));
  if (right) text += fmt::format(" fill_right({})", FormatSample(*right));
  return text;
}

std::string Own(const ast::Call& call) {
  if (!call.grouping) return call.name;
  return call.name + Names(call.grouping->excludes ? "without" : "by", call.grouping->names);
}

std::string OwnText(const ast::Expr& expr) {
  return std::visit([](const auto& node) { return Own(node); }, expr.node);
}

std::string FormatTimes(const RequestTimes& times) {
  if (times.step == 0) return "instant at " + FormatSeconds(times.start);
  return fmt::format("range from {} to {} step {}", FormatSeconds(times.start),
                     FormatSeconds(times.end), FormatDuration(times.step));
}

std::string Tree(const ast::Expr& expr, size_t depth) {
  constexpr std::array<std::string_view, std::variant_size_v<ast::Expr::Node>> kNames = {
      "Number", "String", "Selector", "Subquery", "Unary", "Binary", "Call"};
  std::string text =
      fmt::format("{:{}}{} {}\n", "", 2 * depth, kNames[expr.node.index()], OwnText(expr));
  for (const ast::ExprPtr& operand : expr.operands) text += Tree(*operand, depth + 1);
  return text;
}

}  // namespace

std::string FormatExpr(const ast::Expr& expr) {
  std::string own = OwnText(expr);
  const std::vector<ast::ExprPtr>& operands = expr.operands;
  if (const auto* call = expr.As<ast::Call>()) {
    return fmt::format("{}{}({})", own, call->grouping ? " " : "",
                       Joined(operands, ", ", [](const auto& arg) { return FormatExpr(*arg); }));
  }
  if (expr.As<ast::PromqlSubquery>() != nullptr) return Operand(*operands[0], kTightest) + own;
  if (expr.As<ast::Unary>() != nullptr) return own + Operand(*operands[0], ast::kPowerPrecedence);
  if (expr.As<ast::Binary>() == nullptr) return own;
  const int precedence = PrecedenceOf(expr);
  const bool to_the_right = precedence == ast::kPowerPrecedence;
  return fmt::format("{} {} {}", Operand(*operands[0], precedence + (to_the_right ? 1 : 0)), own,
                     Operand(*operands[1], precedence + (to_the_right ? 0 : 1)));
}

std::string FormatStatement(const ast::Statement& statement) {
  if (const auto* load = std::get_if<ast::Load>(&statement)) return load->text + '\n';
  const auto* evaluate = std::get_if<ast::Evaluate>(&statement);
  if (evaluate == nullptr) return "clear\n";
  const std::string query = FormatExpr(*evaluate->query);
  if (evaluate->times) return fmt::format("eval {} {}\n", FormatTimes(*evaluate->times), query);
  return query == "clear" ? "clear{}\n" : query + '\n';
}

std::string PrintAst(const ast::Statement& statement) {
  if (const auto* load = std::get_if<ast::Load>(&statement))
    return fmt::format("Load {} series\n", SplitLines(load->text).size() - 1);
  const auto* evaluate = std::get_if<ast::Evaluate>(&statement);
  if (evaluate == nullptr) return "Clear\n";
  if (!evaluate->times) return Tree(*evaluate->query, 0);
  return fmt::format("Eval {}\n{}", FormatTimes(*evaluate->times), Tree(*evaluate->query, 1));
}

}  // namespace qe::promql
