// Window functions, as terms.
#pragma once

#include "prover/encoding/context.h"

namespace qe::prover {

// The call's value for each slot of `rows`, which are `window`'s input.
std::vector<Computed> EncodeWindowCall(const WindowCall& call, const Operator& window,
                                       const Relation& rows, const Context& context);

}  // namespace qe::prover
