#include "engine/functions/fault.h"

#include "engine/base/text.h"

namespace qe {

Error FaultError(Fault fault, DataType result, std::string_view text, Span span) {
  switch (fault) {
    case Fault::kOverflow: return {ErrorCategory::kRuntime, NameOf(result) + " overflow", span};
    case Fault::kDivisionByZero: return {ErrorCategory::kRuntime, "division by zero", span};
    case Fault::kMalformedText:
      return {ErrorCategory::kRuntime,
              fmt::format("cannot read {} as {}", QuoteBriefly(text), NameOf(result)), span};
    case Fault::kMalformedPattern:
      return {ErrorCategory::kRuntime, "malformed regular expression or flags", span};
    case Fault::kInvalidArgument:
      return {ErrorCategory::kRuntime, "the function is not defined for these arguments", span};
    case Fault::kTooManyRows:
      return {ErrorCategory::kRuntime,
              fmt::format("scalar subquery at position {} returned more than one row", text), span};
    case Fault::kNone: break;
  }
  FailInvariant("only a fault is raised");
}

}  // namespace qe
