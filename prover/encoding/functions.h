// Calls of scalar functions. Those that are spelled out for the solver are in numbers.cc,
// calendar.cc and patterns.cc. Every other one is an unknown function; see problem.h.
#pragma once

#include "prover/encoding/cells.h"

#include "engine/plan/model/scalar_expr.h"

namespace qe::prover {

// `call` is an Application, and `arguments` are the values of its arguments.
Computed EncodeCall(Problem& problem, const ScalarExpr& call, const Cells& arguments);

// A call whose arguments are not NULL.
struct CallSite {
  Problem& problem;
  const ScalarExpr& call;
  std::string_view name;
  Terms arguments;

  DataType type(size_t argument) const { return call.arg(argument).type(); }
  // Of the result. For a cast it may be a narrow integer.
  DataType target() const;
  Computed Gives(const Term& value) const;
  // The same for an integer, which fails if the result's type cannot hold it.
  Computed GivesIfItFits(const Term& value) const;
  // The call as an unknown function.
  Computed Unknown() const;
};

// These three are empty for a function that they do not know.
std::optional<Computed> EncodeArithmetic(const CallSite& site);
std::optional<Computed> EncodeCalendar(const CallSite& site);
std::optional<Computed> EncodePattern(const CallSite& site);

// The DOUBLE that is nearest to a Real, which must be a quotient of two DECIMALs.
Term NearestDouble(Problem& problem, const Term& exact);
// `integer` divided by `divisor` and by ten to the power of `scale`, as a Real. It has a case for
// each of the few `divisors` that are positive, and means nothing for any other.
Term ExactQuotient(const Term& integer, const Term& divisor, Range divisors, int scale);
// A TIMESTAMP plus an interval. It may lie outside the calendar.
Term ShiftedTimestamp(Problem& problem, const Term& timestamp, Int128 packed_interval);

// An unknown value of the type, which the unknown function `name` makes of the arguments.
Term UnknownValue(Problem& problem, const std::string& name, const Terms& arguments, DataType type);
// Appends the terms that tell a cell from all others, for the arguments of an unknown function.
void AppendIdentity(Problem& problem, const Cell& cell, DataType type, Terms& arguments);
// The statement that `computed` is `result`, or that it fails if there is none.
Term HasResult(Problem& problem, const Computed& computed, const std::optional<Value>& result,
               DataType type);

}  // namespace qe::prover
