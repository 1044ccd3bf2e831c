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

// The features that a healthy run of the fixed seeds is expected to reach. They include every
// function that the binder knows.
std::vector<std::string> PromqlFeatureNames();

}  // namespace qe::fuzz
