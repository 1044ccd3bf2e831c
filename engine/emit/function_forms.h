// What each scalar function and cast is in each dialect.
#pragma once

#include <string>

#include "engine/emit/dialect.h"
#include "engine/plan/model/scalar_expr.h"

namespace qe::emit {

// SQL with holes, for an Application. Wherever qe's call has a value, the form has that value, or
// fails because an argument is out of the dialect's range.
//
//   $1  the first argument          $T  the result's type
//   #1  that as a 32-bit integer    $N  NaN
//   @1  that with all 38 digits     $I  infinity
//   !1  that cast to its own type
std::string FormOf(const ScalarExpr& call, const Speller& speller);

// Whether the dialect gives the call its meaning when it is written as in qe.
bool ReadsAlike(const ScalarExpr& call, SqlDialect dialect);

// Whether a foreign form of `call` takes and gives times in UTC, where the call has instants.
bool IsWrittenInUtc(const ScalarExpr& call);

}  // namespace qe::emit
