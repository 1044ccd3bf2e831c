// Holds what a PromQL query gave against what its case expects. Each says what differs, if
// anything.
#pragma once

#include <optional>
#include <string>

#include "tools/suite/promql_script.h"

namespace qe::suite {

std::optional<std::string> CompareValues(const Eval& eval, const PromqlResult& found);
std::optional<std::string> CompareAnnotations(const Eval& eval, const PromqlResult& found);
std::optional<std::string> CompareFailure(const MessagePattern& expected, std::string_view message);

}  // namespace qe::suite
