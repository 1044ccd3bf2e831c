// Where other engines are known to differ from qe. docs/reference/peers.md lists the same.
#pragma once

#include <optional>
#include <string>

#include "engine/emit/dialect.h"
#include "engine/session/query.h"

namespace qe::fuzz {

// The query's own text, if the dialect should give it qe's meaning, where it takes it at all. Only
// the spelling of DOUBLE's name and literals is changed, word by word and without the binder.
std::optional<std::string> PortableText(const Query& query, SqlDialect dialect);

// Whether the peer must raise an error too, if it computes `expr` on values for which qe does.
// Otherwise it has a wider type or domain there. `has_wide_sums` says that its operands may come
// from a SUM of integers, which has more than 64 bits in the peers.
bool FailsAlike(const ScalarExpr& expr, SqlDialect dialect, bool has_wide_sums);

// Whether an engine may raise a data error though qe does not: it may evaluate what qe skips, and
// has other ranges and domains for all but integers and text.
bool MayRaiseElsewhere(const Operator& plan);

}  // namespace qe::fuzz
