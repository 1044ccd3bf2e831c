// The rule that every way of making a map keeps.
#pragma once

#include <string_view>

#include "engine/functions/fault.h"

namespace qe {

// Gives kBadMapKey if one of the packed entries has a NULL key, or the same key as another.
Fault CheckMapKeys(std::string_view entries, DataType key);

}  // namespace qe
