// What most files include, for the sanitized builds and for clang-tidy to parse once.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <set>
#include <unordered_map>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/properties.h"
