// Few values of each type, so that they collide often: in joins, in groups and in overflows.
#pragma once

#include "engine/types/data_type.h"
#include "fuzz/generator/entropy.h"

namespace qe::fuzz {

// Writes a literal that is never NULL. An extreme one lies at an edge of its type.
std::string Literal(Entropy& entropy, TypeKind kind, bool may_be_extreme);

// A type of that kind, as SQL spells it. It holds every such literal.
std::string TypeName(TypeKind kind);

}  // namespace qe::fuzz
