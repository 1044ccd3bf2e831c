// Where other engines are known to differ from qe. docs/reference/peers.md lists the same.
#pragma once

#include "engine/emit/dialect.h"
#include "engine/session/query.h"

namespace qe::fuzz {

// Whether the dialect, if it takes the query's own text at all, should give it qe's meaning.
bool IsPortable(const Query& query, SqlDialect dialect);

// Whether an engine may raise a data error though qe does not: it may evaluate what qe skips, and
// has other ranges and domains for all but integers and text.
bool MayRaiseElsewhere(const Operator& plan);

}  // namespace qe::fuzz
