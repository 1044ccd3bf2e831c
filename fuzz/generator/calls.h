// Random calls of scalar functions.
#pragma once

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

std::string WriteCallOf(QueryWriter& writer, const Function& function, const Scope& scope,
                        int depth);
std::string WriteCall(QueryWriter& writer, const Scope& scope, TypeKind kind, int depth);
std::string WriteSpecialForm(QueryWriter& writer, const Scope& scope, TypeKind kind, int depth);

// The functions that SQL can call, of those in the registry.
std::span<const Function* const> CallableFunctions();

}  // namespace qe::fuzz
