// Reads a type from text that is part of no statement, such as the value of a file option.
#pragma once

#include <string_view>

#include "engine/types/data_type.h"

namespace qe {

// It reads what NameOf writes, and the other names that TypeNamed knows. Throws an error without a
// span.
DataType ParseTypeText(std::string_view text);

}  // namespace qe
