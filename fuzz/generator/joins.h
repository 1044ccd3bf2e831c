// Random FROM clauses.
#pragma once

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

RowSource WriteTable(QueryWriter& writer, const RandomTable& table, std::vector<Term> outer = {});
RowSource WriteFrom(QueryWriter& writer, size_t tables, const std::vector<Term>& outer = {});
// `keywords` are such as FULL JOIN or RIGHT ANTI JOIN.
RowSource WriteJoinOn(QueryWriter& writer, const RowSource& left, std::string_view keywords,
                      const RowSource& right);
RowSource WriteJoinByName(QueryWriter& writer, const std::vector<Term>& outer, bool is_natural);
RowSource WriteJoinLaterally(QueryWriter& writer, const RowSource& left, const RandomTable& rows);

}  // namespace qe::fuzz
