// The syntax tree of a Go template, and its parser.
//
// A template is text with actions in double braces. An action holds a pipeline: commands between
// bars, each of which gets the value of the one before it as its last argument. So this is a text,
// and then a pipeline of two commands, the second of which has two terms:
//
//   Disk use is {{ $value | printf "%.1f" }}
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/source.h"
#include "tools/rules/template/datum.h"
#include "tools/rules/template/functions.h"

namespace qe::alerting {

struct TemplatePipeline;

struct TemplateTerm {
  enum class Kind : uint8_t { kConstant, kDot, kVariable, kFunction, kParentheses };

  Kind kind = Kind::kConstant;
  Span span;
  Datum constant;
  std::string variable;  // With its $.
  const TemplateFunction* function = nullptr;
  std::shared_ptr<const TemplatePipeline> inner;
  std::vector<std::string> members;  // Those that follow it, as in $labels.job.
};

struct TemplatePipeline {
  std::vector<std::string> variables;  // Those before := or =.
  bool declares = false;
  std::vector<std::vector<TemplateTerm>> commands;
};

struct TemplateNode {
  enum class Kind : uint8_t { kText, kPrint, kIf, kWith, kRange, kBreak, kContinue, kTemplate };

  Kind kind = Kind::kText;
  std::string text;  // For kTemplate, the name of the one to run.
  TemplatePipeline pipeline;
  std::vector<TemplateNode> body;
  std::vector<TemplateNode> otherwise;
};

struct TemplateSyntax {
  std::vector<TemplateNode> nodes;
  std::map<std::string, std::vector<TemplateNode>> definitions;
  bool runs_queries = false;
  // False if an alert's labels alone decide the text, and not its value or the time.
  bool may_vary = false;
};

// Throws an Error with a span in `text`: `parse` if it is malformed, and `unsupported` for what
// Prometheus would take and qe does not.
TemplateSyntax ParseTemplate(std::string_view text);

}  // namespace qe::alerting
