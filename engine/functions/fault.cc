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
    case Fault::kNone: break;
  }
  FailInvariant("only a fault is raised");
}

}  // namespace qe
