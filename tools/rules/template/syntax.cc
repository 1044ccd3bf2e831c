#include "tools/rules/template/syntax.h"

#include <algorithm>
#include <utility>

#include "re2/re2.h"
#include "utf8proc.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/metric_text.h"
#include "engine/types/value_text.h"

namespace qe::alerting {
namespace {

constexpr int kMaxTemplateNesting = 100;

class TemplateParser {
 public:
  explicit TemplateParser(std::string_view text) : text_(text) {}

  TemplateSyntax Parse() && {
    if (const std::string_view closer = ParseNodes(syntax_.nodes); !closer.empty())
      FailAt(at_ - closer.size(), fmt::format("unexpected {{{{{}}}}}", closer));
    return std::move(syntax_);
  }

 private:
  using NodeKind = TemplateNode::Kind;
  using TermKind = TemplateTerm::Kind;

  Span SpanFrom(size_t begin) const {
    return {static_cast<uint32_t>(begin), static_cast<uint32_t>(std::max(at_, begin + 1))};
  }
  [[noreturn]] void FailAt(size_t begin, const std::string& message, std::string hint = "") const {
    throw Error(ErrorCategory::kParse, "in a template: " + message, SpanFrom(begin),
                std::move(hint));
  }

  char Peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  void SkipSpaces() {
    while (IsSpace(Peek())) ++at_;
  }
  bool Take(std::string_view token) {
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }
  std::string_view TakeName() {
    const size_t begin = at_;
    while (IsNamePart(Peek())) ++at_;
    return text_.substr(begin, at_ - begin);
  }
  bool TakeKeyword(std::string_view keyword) {
    SkipSpaces();
    return !IsNamePart(Peek(keyword.size())) && Take(keyword);
  }
  bool AtEndOfAction() {
    SkipSpaces();
    return text_.substr(at_).starts_with("}}") ||
           (text_.substr(at_).starts_with("-}}") && IsSpace(text_[at_ - 1]));
  }
  void TakeEndOfAction() {
    if (!AtEndOfAction()) FailAt(at_, at_ == text_.size() ? "unclosed action" : "expected }}");
    const bool trims = Take("-");
    Take("}}");
    if (trims) SkipSpaces();
  }
  void Descend() {
    if (++depth_ > kMaxTemplateNesting) FailAt(at_, "this is nested too deeply");
  }

  // Returns the keyword that ends the nodes, `end` or `else`, or nothing at the end of the text.
  std::string_view ParseNodes(std::vector<TemplateNode>& nodes) {
    while (at_ < text_.size()) {
      std::string_view literal = text_.substr(at_, text_.find("{{", at_) - at_);
      at_ += literal.size();
      const bool has_action = Take("{{");
      if (has_action && Peek() == '-' && IsSpace(Peek(1))) {
        at_ += 2;
        while (!literal.empty() && IsSpace(literal.back())) literal.remove_suffix(1);
      }
      if (!literal.empty()) nodes.push_back({NodeKind::kText, std::string(literal)});
      if (!has_action) break;
      if (Take("/*")) {
        const size_t end = text_.find("*/", at_);
        if (end == std::string_view::npos) FailAt(at_ - 2, "unclosed comment");
        at_ = end + 2;
        TakeEndOfAction();
        continue;
      }
      for (const std::string_view closer : {"end", "else"}) {
        if (TakeKeyword(closer)) return closer;
      }
      nodes.push_back(ParseAction());
    }
    return "";
  }

  TemplateNode ParseAction() {
    const size_t begin = at_;
    if (TakeKeyword("if")) return ParseBranches(NodeKind::kIf, begin);
    if (TakeKeyword("with")) return ParseBranches(NodeKind::kWith, begin);
    if (TakeKeyword("range")) return ParseBranches(NodeKind::kRange, begin);
    TemplateNode node{NodeKind::kPrint};
    if (TakeKeyword("define")) {
      ParseDefinition(TakeTemplateName(), begin);
      return {};
    }
    if (const bool is_block = TakeKeyword("block"); is_block || TakeKeyword("template")) {
      node = {NodeKind::kTemplate, TakeTemplateName()};
      if (!AtEndOfAction()) node.pipeline = ParsePipeline();
      if (is_block) {
        ParseDefinition(node.text, begin);
        return node;
      }
    } else if (const bool breaks = TakeKeyword("break"); breaks || TakeKeyword("continue")) {
      if (loops_ == 0) FailAt(begin, "this stands outside {{range}}");
      node.kind = breaks ? NodeKind::kBreak : NodeKind::kContinue;
    } else {
      node.pipeline = ParsePipeline();
    }
    TakeEndOfAction();
    return node;
  }

  std::string TakeTemplateName() {
    SkipSpaces();
    if (Peek() != '"' && Peek() != '`') FailAt(at_, "expected a template's name in quotes");
    return TakeString();
  }

  // A definition sees none of the variables around it.
  void ParseDefinition(const std::string& name, size_t begin) {
    TakeEndOfAction();
    Descend();
    std::vector<std::string> outer = std::exchange(variables_, {"$"});
    const int loops = std::exchange(loops_, 0);
    std::vector<TemplateNode> body;
    if (ParseNodes(body) != "end") FailAt(begin, "this has no {{end}}");
    TakeEndOfAction();
    syntax_.definitions[name] = std::move(body);
    variables_ = std::move(outer);
    loops_ = loops;
    --depth_;
  }

  TemplateNode ParseBranches(NodeKind kind, size_t begin) {
    Descend();
    const size_t visible = variables_.size();
    const int loop = kind == NodeKind::kRange ? 1 : 0;
    TemplateNode node{kind, "", ParsePipeline(1 + loop)};
    TakeEndOfAction();
    loops_ += loop;
    std::string_view closer = ParseNodes(node.body);
    loops_ -= loop;
    // `else if` and `else with` open a branch of their own, which takes the {{end}} of both.
    if (closer == "else" && loop == 0 && TakeKeyword(kind == NodeKind::kIf ? "if" : "with")) {
      node.otherwise.push_back(ParseBranches(kind, begin));
    } else {
      if (closer == "else") {
        TakeEndOfAction();
        closer = ParseNodes(node.otherwise);
      }
      if (closer != "end") FailAt(begin, "this has no {{end}}");
      TakeEndOfAction();
    }
    variables_.resize(visible);
    --depth_;
    return node;
  }

  // Takes `$a :=`, `$a =` or `$a, $b :=`, if that comes next.
  void TakeAssignedVariables(TemplatePipeline& pipeline, size_t most) {
    const size_t begin = at_;
    do {
      SkipSpaces();
      if (!Take("$")) break;
      pipeline.variables.push_back('$' + std::string(TakeName()));
      SkipSpaces();
    } while (pipeline.variables.size() < most && Take(","));
    pipeline.declares = !pipeline.variables.empty() && Take(":=");
    if (pipeline.declares) return;
    if (!pipeline.variables.empty() && Take("=")) {
      for (const std::string& name : pipeline.variables) CheckVariable(name, begin);
      return;
    }
    pipeline.variables.clear();
    at_ = begin;
  }

  TemplatePipeline ParsePipeline(size_t most_variables = 1) {
    TemplatePipeline pipeline;
    TakeAssignedVariables(pipeline, most_variables);
    do {
      std::vector<TemplateTerm> terms;
      while (!AtEndOfAction() && Peek() != '|' && Peek() != ')') terms.push_back(ParseTerm());
      // Go allows a bar at the very end.
      if (terms.empty() && !pipeline.commands.empty() && Peek() != '|') break;
      if (terms.empty()) FailAt(at_, "missing value for command");
      if (!pipeline.commands.empty() && terms[0].kind == TermKind::kConstant)
        FailAt(terms[0].span.begin, "a constant cannot follow |");
      pipeline.commands.push_back(std::move(terms));
    } while (Take("|"));
    if (pipeline.declares)
      variables_.insert(variables_.end(), pipeline.variables.begin(), pipeline.variables.end());
    return pipeline;
  }

  TemplateTerm ParseTerm() {
    const size_t begin = at_;
    if (at_ == text_.size()) FailAt(at_, "unclosed action");
    TemplateTerm term = ParseTermWithoutMembers();
    while (term.kind != TermKind::kConstant && Peek() == '.' && IsNameStart(Peek(1))) {
      ++at_;
      term.members.emplace_back(TakeName());
    }
    term.span = SpanFrom(begin);
    if (at_ < text_.size() && !IsSpace(Peek()) && Peek() != '|' && Peek() != ')' && Peek() != '}') {
      FailAt(
          at_, "unexpected " + QuoteBriefly(text_.substr(at_, 1)),
          Peek() == '-' ? R"(a label with such a name is read by index $labels "its-name")" : "");
    }
    const bool is_whole_alert = term.kind == TermKind::kDot || term.variable == "$";
    syntax_.may_vary |= term.variable == "$value" ||
                        (is_whole_alert && (term.members.empty() || term.members[0] == "Value"));
    return term;
  }

  TemplateTerm ParseTermWithoutMembers() {
    const size_t begin = at_;
    const char first = Peek();
    TemplateTerm term;
    if (first == '"' || first == '`') {
      term.constant = {TakeString()};
    } else if (first == '\'') {
      const std::string character = TakeString();
      int32_t code = 0;
      if (CountCharacters(character) != 1) FailAt(begin, "a string needs double quotes");
      utf8proc_iterate(reinterpret_cast<const uint8_t*>(character.data()), std::ssize(character),
                       &code);
      term.constant = {int64_t{code}};
    } else if (IsDigit(first) || first == '-' || first == '+' ||
               (first == '.' && IsDigit(Peek(1)))) {
      term.constant = TakeNumber();
    } else if (first == '.') {
      term.kind = TermKind::kDot;
      if (!IsNameStart(Peek(1))) ++at_;
    } else if (Take("$")) {
      term.kind = TermKind::kVariable;
      term.variable = '$' + std::string(TakeName());
      CheckVariable(term.variable, begin);
    } else if (Take("(")) {
      Descend();
      term.kind = TermKind::kParentheses;
      term.inner = std::make_shared<const TemplatePipeline>(ParsePipeline());
      if (!Take(")")) FailAt(begin, "unclosed left paren");
      --depth_;
    } else if (const std::string_view name = TakeName(); name == "true" || name == "false") {
      term.constant = {name == "true"};
    } else if (name.empty()) {
      FailAt(begin, "unexpected " + QuoteBriefly(text_.substr(at_, 1)));
    } else if (name != "nil") {
      term.kind = TermKind::kFunction;
      term.function = FunctionNamed(name, begin);
    }
    return term;
  }

  const TemplateFunction* FunctionNamed(std::string_view name, size_t begin) {
    if (name == "call" || name == "js" || name == "tmpl")
      FailUnsupported(SpanFrom(begin), "the template function " + QuoteBriefly(name));
    const TemplateFunction* function = FindTemplateFunction(name);
    if (function == nullptr) {
      FailAt(begin, "function " + QuoteBriefly(name) + " is not defined",
             Suggest(name, TemplateFunctionNames()));
    }
    syntax_.runs_queries |= name == "query";
    syntax_.may_vary |= name == "query" || name == "now";
    return function;
  }

  void CheckVariable(const std::string& name, size_t begin) const {
    if (std::ranges::find(variables_, name) == variables_.end())
      FailAt(begin, "undefined variable " + QuoteBriefly(name), Suggest(name, variables_));
  }

  std::string TakeString() {
    Unquoted string = Unquote(text_.substr(at_));
    if (!string.problem.empty()) FailAt(at_ + string.length, std::string(string.problem));
    at_ += string.length;
    return std::move(string.text);
  }

  Datum TakeNumber() {
    static const re2::RE2 number(R"([+-]?(?:[eE][+-]|[\w.])*)");
    const size_t begin = at_;
    re2::StringPiece rest(text_.data() + at_, text_.size() - at_);
    re2::RE2::Consume(&rest, number);
    at_ = text_.size() - rest.size();
    std::string digits(text_.substr(begin, at_ - begin));
    std::erase(digits, '_');
    char* stop = nullptr;
    errno = 0;
    const int64_t integer = std::strtoll(digits.c_str(), &stop, 0);
    if (*stop == '\0' && errno == 0) return {integer};
    if (const std::optional<double> real = ParseDouble(digits); real && errno == 0) return {*real};
    if (digits.ends_with('i')) FailUnsupported(SpanFrom(begin), "a complex number in a template");
    FailAt(begin, "bad number " + QuoteBriefly(digits));
  }

  std::string_view text_;
  size_t at_ = 0;
  int depth_ = 0;
  int loops_ = 0;  // How many ranges are open.
  std::vector<std::string> variables_ = {"$", "$labels", "$value", "$externalLabels",
                                         "$externalURL"};
  TemplateSyntax syntax_;
};

}  // namespace

TemplateSyntax ParseTemplate(std::string_view text) { return TemplateParser(text).Parse(); }

}  // namespace qe::alerting
