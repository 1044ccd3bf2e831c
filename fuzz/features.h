// Names for what a query's plans contain.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/verify/verifier.h"

namespace qe::fuzz {

// A partition was compared with its whole, which an error in any of the four prevents.
inline constexpr std::string_view kPartsAddedUp = "parts-added-up";

std::set<std::string> FeaturesOf(const Verdict& verdict);

// The features that a healthy run of the fixed seeds is expected to reach.
std::vector<std::string> FeatureNames();

}  // namespace qe::fuzz
