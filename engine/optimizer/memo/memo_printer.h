// The memo as text.
#pragma once

#include <string>

#include "engine/optimizer/memo/memo.h"

namespace qe {

// What a PlanPrinter must see to print any of them.
std::vector<OperatorPtr> AllExpressions(const Memo& memo);

// Groups by id, and their expressions by insertion.
std::string PrintMemo(const Memo& memo, GroupId root);

}  // namespace qe
