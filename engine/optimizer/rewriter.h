// The standalone host: rules replace parts of a tree.
#pragma once

#include "engine/optimizer/rule_runner.h"

namespace qe {

// Inputs first, rules in order, one rewrite a pass, until no rule fires.
OperatorPtr RewriteToFixpoint(OperatorPtr root, Host host, RuleRunner& runner);

// Each rule once, on the root.
OperatorPtr RewriteRoot(OperatorPtr root, Host host, RuleRunner& runner);

}  // namespace qe
