// The standalone host: rules replace parts of a tree.
#pragma once

#include "engine/optimizer/rule_runner.h"

namespace qe {

// Rewrites until no rule fires. Each pass visits inputs first, tries the rules in order, and makes
// one rewrite.
OperatorPtr RewriteToFixpoint(OperatorPtr root, Host host, RuleRunner& runner);

// Tries each of the host's rules once, on the root.
OperatorPtr RewriteRoot(OperatorPtr root, Host host, RuleRunner& runner);

}  // namespace qe
