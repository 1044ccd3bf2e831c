// Random operands and conditions.
#pragma once

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

TypeKind PickKind(QueryWriter& writer, const Scope& scope);
// Picks one of `terms` of that kind, or writes a literal if there is none.
std::string WriteName(QueryWriter& writer, const std::vector<Term>& terms, TypeKind kind);
std::string WriteOperand(QueryWriter& writer, const Scope& scope, TypeKind kind, int depth);
std::string WriteCondition(QueryWriter& writer, const Scope& scope, int depth);
std::string WriteConjuncts(QueryWriter& writer, const Scope& scope, size_t most);
std::string WriteEquality(QueryWriter& writer, const std::vector<Term>& left,
                          const std::vector<Term>& right);
std::string WriteComparator(QueryWriter& writer);

}  // namespace qe::fuzz
