// The memo as text.
#pragma once

#include <string>

#include "engine/optimizer/memo.h"

namespace qe {

// Groups by id, and their expressions by insertion. A subplan is printed where it first appears.
std::string PrintMemo(const Memo& memo, GroupId root);

}  // namespace qe
