// What a window function means.
#pragma once

#include "engine/interpreter/context.h"

namespace qe::oracle {

// The call's value for each of `rows`, which are `window`'s input.
std::vector<Value> Windowed(const WindowCall& call, const Operator& window,
                            const std::vector<Row>& rows, const Context& context);

}  // namespace qe::oracle
