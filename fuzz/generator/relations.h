// Random tables that are not stored, and the queries inside them.
#pragma once

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

Kinds PickKinds(QueryWriter& writer);
RandomTable WriteAnyTable(QueryWriter& writer, const std::vector<Term>& outer);
RandomTable WriteDerived(QueryWriter& writer, const std::vector<Term>& outer);
RandomTable WriteValues(QueryWriter& writer, const std::vector<Term>& outer);
RandomTable WriteGenerateSeries(QueryWriter& writer, const std::vector<Term>& outer);
// Writes a query of any shape, without parentheses around it.
std::string WriteQuery(QueryWriter& writer, const Kinds& kinds, const std::vector<Term>& outer);
std::string WritePlainSelect(QueryWriter& writer, const RowSource& source, const Kinds& kinds);
std::string WriteSetOperation(QueryWriter& writer, std::string_view keywords, const Kinds& kinds,
                              const std::vector<Term>& outer);
// "name AS (...)". From here on, FROM prefers the tables that were so defined.
std::string WriteDefinition(QueryWriter& writer, const std::vector<Term>& outer);
const RandomTable& PickStoredTable(QueryWriter& writer);

// A table whose rows a query or a table function gives.
RandomTable TableOf(std::string sql, const Kinds& kinds);

}  // namespace qe::fuzz
