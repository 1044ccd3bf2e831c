// Names for what a PromQL query contains, and for what came of it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/verify/verifier.h"

namespace qe::fuzz {

// `statement` is one that parses. Its parts count only if the answer has samples, since an empty
// one shows little.
std::set<std::string> PromqlFeaturesOf(std::string_view statement, const Verdict& verdict);

// Those that a healthy run of the fixed seeds comes upon. Every function of the binder is one.
std::vector<std::string> PromqlFeatureNames();

}  // namespace qe::fuzz
