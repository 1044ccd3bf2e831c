// A MAP's keys are distinct and never NULL. Every way of making or reading one checks that.
#pragma once

#include <optional>
#include <string_view>

#include "engine/types/data_type.h"

namespace qe {

// What is wrong with the packed entries of a map, as in "has a map with a NULL key".
std::optional<std::string_view> FindFaultOfKeys(std::string_view entries, DataType map);

}  // namespace qe
