#include "engine/promql/expr_parser.h"

#include <utility>

#include "engine/base/limits.h"
#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

using ast::ExprPtr;
using ast::MakeExpr;
using OperatorKind = ast::BinaryOperator::Kind;

[[noreturn]] void Refuse(Span span, std::string_view problem) {
  Fail(ErrorCategory::kParse, span, "{}", problem);
}

bool IsReserved(const Token& token) {
  return token.Is("bool") || token.Is("on") || token.Is("ignoring") || token.Is("group_left") ||
         token.Is("group_right") || token.Is("atan2");
}

// Of the binary operators, a duration may have only + - * / % and ^.
ExprPtr CheckedDuration(ExprPtr expr) {
  bool is_allowed = expr->As<ast::Number>() != nullptr || expr->As<ast::Unary>() != nullptr;
  if (const auto* binary = expr->As<ast::Binary>()) {
    is_allowed = binary->op->kind == OperatorKind::kArithmetic && binary->op->symbol.size() == 1 &&
                 !binary->matching && !binary->fills[0] && !binary->fills[1];
  } else if (const auto* call = expr->As<ast::Call>()) {
    const std::string name = Lowercase(call->name);
    is_allowed = expr->operands.empty()
                     ? name == "step" || name == "range"
                     : expr->operands.size() == 2 && (name == "min_of" || name == "max_of");
  }
  if (!is_allowed) Refuse(expr->span, "expected a duration");
  for (const ExprPtr& operand : expr->operands) CheckedDuration(operand);
  return expr;
}

class ExprParser {
 public:
  explicit ExprParser(TokenStream& tokens) : tokens_(tokens) {}

  // Takes the operators that bind tighter than `looser`.
  ExprPtr ParseAbove(int looser) {
    const Span begin = tokens_.Peek().span;
    if (++depth_ > kMaxNesting)
      Fail(ErrorCategory::kLimit, begin, "expressions may nest at most {} deep", kMaxNesting);
    ExprPtr left = ParseSigned();
    while (const ast::BinaryOperator* op = ast::FindOperator(tokens_.Peek().spelling)) {
      if (op->precedence <= looser) break;
      tokens_.Next();
      ast::Binary binary = ParseBinaryModifiers(op);
      ExprPtr right = ParseAbove(std::min(op->precedence, ast::kPowerPrecedence - 1));
      left = MakeExpr(std::move(binary), {left, std::move(right)}, tokens_.Since(begin));
    }
    --depth_;
    return left;
  }

 private:
  bool SeesSign() const { return tokens_.Peek().Is("-") || tokens_.Peek().Is("+"); }

  ExprPtr ParseSigned() {
    if (!SeesSign()) return ParseSuffixed();
    const Token& sign = tokens_.Next();
    ExprPtr operand = ParseAbove(ast::kSignPrecedence);
    return MakeExpr(ast::Unary{sign.Is("-")}, {std::move(operand)}, tokens_.Since(sign.span));
  }

  ast::Binary ParseBinaryModifiers(const ast::BinaryOperator* op) {
    const Span begin = tokens_.Peek().span;
    ast::Binary binary{op, tokens_.Accept("bool")};
    if (binary.return_bool && op->kind != OperatorKind::kComparison)
      Refuse(begin, "bool modifier can only be used on comparison operators");
    binary.matching = AcceptGrouping("on", "ignoring");
    if (binary.matching && (tokens_.Peek().Is("group_left") || tokens_.Peek().Is("group_right")))
      binary.group = ParseGroup(*binary.matching);
    while (tokens_.Peek(1).Is("(") && AcceptFill(binary)) {
    }
    if (op->kind == OperatorKind::kSet && (binary.group || binary.fills[0] || binary.fills[1])) {
      Fail(ErrorCategory::kParse, tokens_.Since(begin), "no {} allowed for \"{}\" operation",
           binary.group ? "grouping" : "filling", op->symbol);
    }
    return binary;
  }

  ast::Binary::Group ParseGroup(const LabelGrouping& matching) {
    const Token& keyword = tokens_.Next();
    ast::Binary::Group group{keyword.Is("group_left")};
    if (tokens_.Peek().Is("(")) group.included = ParseLabelNames();
    for (const std::string& name : group.included) {
      if (matching.excludes || !matching.Lists(name)) continue;
      Fail(ErrorCategory::kParse, tokens_.Since(keyword.span),
           "label {} must not occur in ON and GROUP clause at once", QuoteString(name));
    }
    return group;
  }

  bool AcceptFill(ast::Binary& binary) {
    const Token& keyword = tokens_.Peek();
    const std::array sides = {keyword.Is("fill") || keyword.Is("fill_left"),
                              keyword.Is("fill") || keyword.Is("fill_right")};
    if (!sides[0] && !sides[1]) return false;
    tokens_.Next();
    tokens_.Expect("(");
    const double value = tokens_.ExpectSignedNumber();
    tokens_.Expect(")");
    for (const size_t side : {0, 1}) {
      if (sides[side] && std::exchange(binary.fills[side], value))
        Refuse(keyword.span, "this side has a fill value already");
    }
    return true;
  }

  std::optional<LabelGrouping> AcceptGrouping(std::string_view keeping,
                                              std::string_view excluding) {
    const bool excludes = tokens_.Accept(excluding);
    if (!excludes && !tokens_.Accept(keeping)) return std::nullopt;
    return LabelGrouping{excludes, ParseLabelNames()};
  }

  std::vector<std::string> ParseLabelNames() {
    std::vector<std::string> names;
    tokens_.Expect("(");
    tokens_.ReadList(")", [&] { names.push_back(tokens_.ExpectLabelName()); });
    return names;
  }

  ExprPtr ParseSuffixed() {
    const Span begin = tokens_.Peek().span;
    bool is_enclosed = tokens_.Peek().Is("(");
    ExprPtr expr = ParsePrimary();
    for (;; is_enclosed = false) {
      const Token& token = tokens_.Peek();
      if (!token.Is("[") && !token.Is("offset") && !token.Is("@") && !token.Is("anchored") &&
          !token.Is("smoothed")) {
        return expr;
      }
      // What is in parentheses takes no suffix but a subquery's.
      ast::Expr::Node node = is_enclosed ? ast::Number{} : expr->node;
      std::vector<ExprPtr> operands = expr->operands;
      if (!tokens_.Next().Is("[")) {
        ParseModifier(token, node);
      } else if (std::optional<ast::PromqlSubquery> subquery = ParseRange(token.span, node)) {
        node = *std::move(subquery);
        operands = {expr};
      }
      expr = MakeExpr(std::move(node), std::move(operands), tokens_.Since(begin));
    }
  }

  // Gives `node` its range, unless the brackets are a subquery's.
  std::optional<ast::PromqlSubquery> ParseRange(Span bracket, ast::Expr::Node& node) {
    ast::PromqlSubquery subquery{CheckedDuration(ParseAbove(0))};
    const bool has_colon = tokens_.Accept(":");
    if (has_colon && !tokens_.Peek().Is("]")) subquery.step = CheckedDuration(ParseAbove(0));
    tokens_.Expect("]");
    if (has_colon) return subquery;
    auto* selector = std::get_if<ast::Selector>(&node);
    if (selector == nullptr || selector->range != nullptr) {
      throw Error(ErrorCategory::kParse, "ranges only allowed for vector selectors",
                  tokens_.Since(bracket), "a subquery has a colon, as in [5m:] or [5m:30s]");
    }
    if (selector->modifiers.offset != nullptr || selector->modifiers.at)
      Refuse(tokens_.Since(bracket), "a range comes before offset and @");
    selector->range = subquery.range;
    return std::nullopt;
  }

  void ParseModifier(const Token& keyword, ast::Expr::Node& node) {
    auto* selector = std::get_if<ast::Selector>(&node);
    auto* subquery = std::get_if<ast::PromqlSubquery>(&node);
    const auto require = [&](bool holds, std::string_view problem) {
      if (!holds) Fail(ErrorCategory::kParse, keyword.span, "{} {}", keyword.spelling, problem);
    };
    if (!keyword.Is("offset") && !keyword.Is("@")) {
      require(selector != nullptr && selector->extension == Extension::kNone,
              "must follow a selector, once");
      selector->extension = keyword.Is("anchored") ? Extension::kAnchored : Extension::kSmoothed;
      return;
    }
    require(selector != nullptr || subquery != nullptr, "must follow a selector or a subquery");
    ast::Modifiers& modifiers = selector != nullptr ? selector->modifiers : subquery->modifiers;
    require(keyword.Is("@") ? !modifiers.at : modifiers.offset == nullptr,
            "may not be set multiple times");
    if (!keyword.Is("@")) {
      modifiers.offset = ParseOffset();
    } else if (const bool is_end = tokens_.Accept("end"); is_end || tokens_.Accept("start")) {
      for (const char* symbol : {"(", ")"}) tokens_.Expect(symbol);
      modifiers.at = is_end ? ast::Modifiers::Anchor::kEnd : ast::Modifiers::Anchor::kStart;
    } else {
      modifiers.at = tokens_.ExpectTime();
    }
  }

  // Arithmetic needs parentheses here: x offset 1m + 2 adds to the sample.
  ExprPtr ParseOffset() {
    if (!SeesSign()) return CheckedDuration(ParsePrimary());
    const Token& sign = tokens_.Next();
    ExprPtr operand = CheckedDuration(ParsePrimary());
    return MakeExpr(ast::Unary{sign.Is("-")}, {std::move(operand)}, tokens_.Since(sign.span));
  }

  ExprPtr ParsePrimary() {
    const Token& token = tokens_.Peek();
    if (const std::optional<double> number = tokens_.AcceptNumber())
      return MakeExpr(ast::Number{*number, token.kind == TokenKind::kDuration}, {}, token.span);
    if (token.kind == TokenKind::kString)
      return MakeExpr(ast::String{tokens_.Next().text}, {}, token.span);
    if (tokens_.Accept("(")) {
      ExprPtr inner = ParseAbove(0);
      tokens_.Expect(")");
      return inner;
    }
    if (token.Is("{")) return ParseSelector();
    if (token.kind != TokenKind::kName || IsReserved(token)) tokens_.FailExpecting("an expression");
    const Token& next = tokens_.Peek(1);
    const bool is_grouped =
        ast::IsAggregation(token.spelling) && (next.Is("by") || next.Is("without"));
    return is_grouped || next.Is("(") ? ParseCall() : ParseSelector();
  }

  ExprPtr ParseCall() {
    const Token& name = tokens_.Next();
    const bool aggregates = ast::IsAggregation(name.spelling);
    ast::Call call{aggregates ? Lowercase(name.spelling) : std::string(name.spelling),
                   AcceptGrouping("by", "without")};
    std::vector<ExprPtr> arguments;
    tokens_.Expect("(");
    tokens_.ReadList(")", [&] {
      const bool lists_labels = call.name == "info" && !arguments.empty() && tokens_.Peek().Is("{");
      arguments.push_back(lists_labels ? ParseSelector(/*may_match_all=*/true) : ParseAbove(0));
      if (tokens_.Peek().Is(",") && tokens_.Peek(1).Is(")"))
        Refuse(tokens_.Peek().span, "trailing commas not allowed in function call args");
    });
    if (aggregates && !call.grouping) call.grouping = AcceptGrouping("by", "without");
    return MakeExpr(std::move(call), std::move(arguments), tokens_.Since(name.span));
  }

  ExprPtr ParseSelector(bool may_match_all = false) {
    const Span begin = tokens_.Peek().span;
    ast::Selector selector;
    if (!tokens_.Peek().Is("{")) selector.name = tokens_.Next().spelling;
    if (tokens_.Accept("{"))
      tokens_.ReadList("}", [&] { selector.matchers.push_back(ParseMatcher()); });
    const Span span = tokens_.Since(begin);
    if (selector.name.empty() && !may_match_all && AllAccept(selector.matchers, Labels()))
      Refuse(span, "vector selector must contain at least one non-empty matcher");
    if (!selector.name.empty() &&
        std::ranges::count(selector.matchers, kMetricName, &Matcher::label) > 0) {
      Refuse(span, "metric name must not be set twice");
    }
    return MakeExpr(std::move(selector), {}, span);
  }

  Matcher ParseMatcher() {
    const bool is_quoted = tokens_.Peek().kind == TokenKind::kString;
    std::string label = tokens_.ExpectLabelName();
    const auto* symbol = std::ranges::find(kMatchSymbols, tokens_.Peek().spelling);
    if (symbol == kMatchSymbols.end()) {
      if (!is_quoted) tokens_.FailExpecting("=, !=, =~ or !~");
      return {std::string(kMetricName), MatchOp::kEqual, std::move(label)};
    }
    tokens_.Next();
    if (tokens_.Peek().kind != TokenKind::kString) tokens_.FailExpecting("a string");
    const Token& value = tokens_.Next();
    if (!FitsInLabel(value.text)) Refuse(value.span, "a label is UTF-8, without a NUL");
    return {std::move(label), static_cast<MatchOp>(symbol - kMatchSymbols.begin()), value.text,
            value.span};
  }

  TokenStream& tokens_;
  int depth_ = 0;
};

}  // namespace

ast::ExprPtr ParseExpr(TokenStream& tokens) { return ExprParser(tokens).ParseAbove(0); }

}  // namespace qe::promql
