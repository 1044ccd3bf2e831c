// The memo as text.
#pragma once

#include <string>

#include "engine/optimizer/memo/memo.h"

namespace qe {

// Every expression in the memo. A PlanPrinter must see them all before it prints any.
std::vector<OperatorPtr> AllExpressions(const Memo& memo);

// Prints the groups in order of id, and their expressions in order of insertion.
std::string PrintMemo(const Memo& memo, GroupId root);

}  // namespace qe
