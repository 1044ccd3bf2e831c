// Runs a template for one alert.
#pragma once

#include <string>

#include "tools/rules/template/syntax.h"

namespace qe::alerting {

// `labels` and `value` are those of the sample that the alert's expression gave. As in Prometheus,
// a template that fails gives "<error expanding template: ...>". What qe lacks is an `unsupported`
// Error instead, with a span in the template where that is known.
std::string ExpandTemplate(const TemplateSyntax& syntax, const Labels& labels, double value,
                           const TemplateContext& context);

}  // namespace qe::alerting
