// The functions that a template can call: Go's and Prometheus's.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/types/sample.h"
#include "tools/rules/template/datum.h"

namespace qe::alerting {

// What a template knows beside its alert's labels and value.
struct TemplateContext {
  Labels external_labels;
  std::string external_url;
  int64_t time = 0;  // Of the evaluation, in milliseconds.
  // Runs an instant query at that time, or throws an Error.
  std::function<std::vector<TimeSeries>(const std::string& query, int64_t time)> query;
};

struct TemplateCall {
  std::span<const Datum> arguments;
  const TemplateContext& context;

  const std::string& Text(size_t index) const { return arguments[index].Get<std::string>(); }
  // A number, a string that spells one, or a duration's seconds.
  double Number(size_t index) const;
};

struct TemplateFunction {
  std::string_view name;
  size_t least_arguments;
  size_t most_arguments;
  Datum (*call)(const TemplateCall&);
};

// A method's name starts with a dot, and its first argument is the time or duration that has it.
// Returns null if there is no such function.
const TemplateFunction* FindTemplateFunction(std::string_view name);

std::vector<std::string> TemplateFunctionNames();

}  // namespace qe::alerting
