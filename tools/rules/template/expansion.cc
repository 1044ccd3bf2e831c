#include "tools/rules/template/expansion.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/rules/template/go_format.h"

namespace qe::alerting {
namespace {

// These stop a template that would otherwise run without end, or fill the memory.
constexpr int kMaxExpansionDepth = 1000;
constexpr size_t kMaxExpansionSteps = 10'000'000;
constexpr size_t kMaxExpansionBytes = 16 << 20;

class TemplateRun {
 public:
  TemplateRun(const TemplateSyntax& syntax, const TemplateContext& context)
      : syntax_(syntax), context_(context) {}

  std::string Expand(const Labels& labels, double value) && {
    std::map<std::string, Datum> fields =
        Datum::OfSample(labels, value).Get<DatumMapPtr>()->members;
    fields["ExternalLabels"] = Datum::OfLabels(context_.external_labels);
    fields["ExternalURL"] = {context_.external_url};
    const Datum alert = Datum::Map(DatumMap::Kind::kStruct, fields);
    variables_ = {{"$", alert},
                  {"$labels", fields["Labels"]},
                  {"$value", fields["Value"]},
                  {"$externalLabels", fields["ExternalLabels"]},
                  {"$externalURL", fields["ExternalURL"]}};
    RunAll(syntax_.nodes, alert);
    return std::move(text_);
  }

 private:
  enum class Flow : uint8_t { kOn, kBreak, kContinue };
  using NodeKind = TemplateNode::Kind;
  using TermKind = TemplateTerm::Kind;

  // The variables that the nodes declare end with them.
  Flow RunAll(const std::vector<TemplateNode>& nodes, const Datum& dot) {
    if (++depth_ > kMaxExpansionDepth || ++steps_ > kMaxExpansionSteps ||
        text_.size() > kMaxExpansionBytes)
      Fail(ErrorCategory::kLimit, std::nullopt, "this template runs too long or too deep");
    const size_t visible = variables_.size();
    Flow flow = Flow::kOn;
    for (size_t i = 0; i < nodes.size() && flow == Flow::kOn; ++i) flow = Run(nodes[i], dot);
    variables_.resize(visible);
    --depth_;
    return flow;
  }

  Flow Run(const TemplateNode& node, const Datum& dot) {
    switch (node.kind) {
      case NodeKind::kText: text_ += node.text; break;
      case NodeKind::kPrint: {
        const Datum value = Evaluate(node.pipeline, dot);
        if (node.pipeline.variables.empty()) text_ += value.is_nil() ? "<no value>" : GoText(value);
        break;
      }
      case NodeKind::kIf:
      case NodeKind::kWith:
      case NodeKind::kRange: return RunBranches(node, dot);
      case NodeKind::kBreak: return Flow::kBreak;
      case NodeKind::kContinue: return Flow::kContinue;
      case NodeKind::kTemplate: RunDefinition(node, dot); break;
    }
    return Flow::kOn;
  }

  Flow RunBranches(const TemplateNode& node, const Datum& dot) {
    const size_t visible = variables_.size();
    const Datum value = Evaluate(node.pipeline, dot);
    Flow flow = Flow::kOn;
    if (node.kind == NodeKind::kRange ? !RunLoop(node, value) : !value.IsTrue()) {
      flow = RunAll(node.otherwise, dot);
    } else if (node.kind != NodeKind::kRange) {
      flow = RunAll(node.body, node.kind == NodeKind::kWith ? value : dot);
    }
    variables_.resize(visible);
    return flow;
  }

  // Returns whether there was anything to loop over.
  bool RunLoop(const TemplateNode& node, const Datum& whole) {
    const std::vector<std::string>& names = node.pipeline.variables;
    const auto goes_on_after = [&](const Datum& key, const Datum& item) {
      if (names.size() == 2) Variable(names[0]) = key;
      if (!names.empty()) Variable(names.back()) = item;
      return RunAll(node.body, item) != Flow::kBreak;
    };
    if (const auto* map = whole.As<DatumMapPtr>();
        map != nullptr && (*map)->kind != DatumMap::Kind::kStruct) {
      for (const auto& [key, item] : (*map)->members) {
        if (!goes_on_after({key}, item)) break;
      }
    } else if (const auto* list = whole.As<DatumListPtr>()) {
      for (int64_t i = 0; i < std::ssize(**list) && goes_on_after({i}, (**list)[i]);) ++i;
    } else if (const auto* count = whole.As<int64_t>()) {
      for (int64_t i = 0; i < *count && goes_on_after({i}, {i});) ++i;
    } else if (!whole.is_nil()) {
      throw ExpansionFailure{"range can't iterate over " + GoText(whole)};
    }
    return whole.IsTrue();
  }

  void RunDefinition(const TemplateNode& node, const Datum& dot) {
    const auto definition = syntax_.definitions.find(node.text);
    if (definition == syntax_.definitions.end())
      throw ExpansionFailure{"template " + Quote(node.text, '"') + " not defined"};
    const Datum argument = Evaluate(node.pipeline, dot);
    auto outer = std::exchange(variables_, {{"$", argument}});
    RunAll(definition->second, argument);
    variables_ = std::move(outer);
  }

  Datum& Variable(const std::string& name) {
    for (size_t i = variables_.size(); i-- > 0;) {
      if (variables_[i].first == name) return variables_[i].second;
    }
    throw ExpansionFailure{"undefined variable: " + name};
  }

  Datum Evaluate(const TemplatePipeline& pipeline, const Datum& dot) {
    std::optional<Datum> piped;
    for (const std::vector<TemplateTerm>& command : pipeline.commands)
      piped = Evaluate(command[0], {std::span(command).subspan(1), piped}, dot);
    Datum value = piped.value_or(Datum());
    for (const std::string& name : pipeline.variables) {
      if (pipeline.declares) variables_.emplace_back(name, Datum());
      Variable(name) = value;
    }
    return value;
  }

  struct Arguments {
    std::span<const TemplateTerm> terms;
    std::optional<Datum> piped;
  };

  // The arguments are for the term's last part: a function, or a method among its members.
  Datum Evaluate(const TemplateTerm& term, const Arguments& arguments, const Datum& dot) {
    Datum value;
    bool is_called = false;
    switch (term.kind) {
      case TermKind::kConstant: value = term.constant; break;
      case TermKind::kDot: value = dot; break;
      case TermKind::kVariable: value = Variable(term.variable); break;
      case TermKind::kParentheses: value = Evaluate(*term.inner, dot); break;
      case TermKind::kFunction:
        value =
            CallFunction(*term.function, {}, term.members.empty() ? arguments : Arguments(), dot);
        is_called = true;
        break;
    }
    for (const std::string& member : term.members) {
      is_called = value.As<GoTime>() != nullptr || value.As<GoDuration>() != nullptr;
      if (!is_called) {
        value = value.Member(member);
        continue;
      }
      const TemplateFunction* method = FindTemplateFunction('.' + member);
      if (method == nullptr)
        FailUnsupported(term.span, "the method " + member + " of " + value.TypeName());
      value = CallFunction(*method, {value},
                           &member == &term.members.back() ? arguments : Arguments(), dot);
    }
    if (!is_called && (!arguments.terms.empty() || arguments.piped))
      throw ExpansionFailure{"can't give argument to non-function"};
    return value;
  }

  Datum CallFunction(const TemplateFunction& function, std::vector<Datum> values,
                     const Arguments& arguments, const Datum& dot) {
    for (const TemplateTerm& term : arguments.terms) {
      values.push_back(Evaluate(term, {}, dot));
      if (function.name == (values.back().IsTrue() ? "or" : "and")) return values.back();
    }
    if (arguments.piped) values.push_back(*arguments.piped);
    if (values.size() < function.least_arguments || values.size() > function.most_arguments)
      throw ExpansionFailure{fmt::format("wrong number of args for {}", function.name)};
    try {
      Datum result = function.call({values, context_});
      if (const auto* text = result.As<std::string>(); text && text->size() > kMaxExpansionBytes)
        Fail(ErrorCategory::kLimit, std::nullopt, "this template makes too long a text");
      return result;
    } catch (const ExpansionFailure& failure) {
      throw ExpansionFailure{fmt::format("error calling {}: {}", function.name, failure.message)};
    }
  }

  const TemplateSyntax& syntax_;
  const TemplateContext& context_;
  std::vector<std::pair<std::string, Datum>> variables_;  // The innermost come last.
  std::string text_;
  int depth_ = 0;
  size_t steps_ = 0;
};

}  // namespace

std::string ExpandTemplate(const TemplateSyntax& syntax, const Labels& labels, double value,
                           const TemplateContext& context) {
  if (syntax.nodes.size() == 1 && syntax.nodes[0].kind == TemplateNode::Kind::kText)
    return syntax.nodes[0].text;
  try {
    return TemplateRun(syntax, context).Expand(labels, value);
  } catch (const ExpansionFailure& failure) {
    return "<error expanding template: " + failure.message + '>';
  }
}

}  // namespace qe::alerting
