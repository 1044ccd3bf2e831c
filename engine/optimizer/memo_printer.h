// The memo as text.
#pragma once

#include <string>

#include "engine/optimizer/memo.h"

namespace qe {

// Groups by id, and their expressions by insertion.
std::string PrintMemo(const Memo& memo, GroupId root);

}  // namespace qe
