// What the word before the cursor could become in a PromQL query.
#pragma once

#include <string_view>

#include "tools/shell/completion.h"

namespace qe::tools {

// Label names and values inside a selector's braces, and label names after `by` and its like.
// Elsewhere metric names or, if none fits, functions.
Completions CompletePromql(Session& session, std::string_view before_cursor);

}  // namespace qe::tools
