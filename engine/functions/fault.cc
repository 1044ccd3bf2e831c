#include "engine/functions/fault.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/functions/date_codes.h"

namespace qe {

Error FaultError(Fault fault, DataType result, std::string_view text, Span span) {
  const auto unreadable = [&](std::string_view reason, std::string hint = "") {
    return Error(ErrorCategory::kRuntime,
                 fmt::format("cannot read {} as {}{}", QuoteBriefly(text), NameOf(result), reason),
                 span, std::move(hint));
  };
  switch (fault) {
    case Fault::kOverflow: return {ErrorCategory::kRuntime, NameOf(result) + " overflow", span};
    case Fault::kDivisionByZero: return {ErrorCategory::kRuntime, "division by zero", span};
    case Fault::kMalformedText: return unreadable("");
    case Fault::kContradictoryFields:
      return unreadable(": its fields contradict each other or the calendar");
    case Fault::kIncompleteFields:
      return unreadable(": the format's fields do not single out a time",
                        "a day needs its month and year, %V needs %G and a weekday, %U and %W need "
                        "%Y and a weekday, and %I needs %p");
    case Fault::kZoneName:
      return unreadable(": a time zone's name other than UTC is not supported",
                        "replace the name by its offset, such as +02:00");
    case Fault::kMalformedItem:
      return {ErrorCategory::kRuntime,
              "cannot read some text in this value as part of " + NameOf(result), span};
    case Fault::kUnknownMethod:
      return {ErrorCategory::kRuntime, QuoteBriefly(text) + " is not supported", span,
              "the encodings are hex, base64 and base64pad, and the digests md5, sha1, sha256, "
              "sha384 and sha512"};
    case Fault::kUnknownZone:
      return {ErrorCategory::kRuntime, "unknown time zone " + QuoteBriefly(text), span};
    case Fault::kMalformedJson:
      return {ErrorCategory::kRuntime, fmt::format("cannot read {} as JSON", QuoteBriefly(text)),
              span, "try_json(x) gives NULL for such text"};
    case Fault::kMalformedJsonPath:
      return {ErrorCategory::kRuntime, "cannot read the JSON path " + QuoteBriefly(text), span,
              R"(a path is written like '$.user."first name"' or '$.tags[0]')"};
    case Fault::kBadMapKey:
      return {ErrorCategory::kRuntime, "a map's keys must differ, and must not be NULL", span};
    case Fault::kUnequalLengths:
      return {ErrorCategory::kRuntime, "the lists must have the same length", span};
    case Fault::kTooManyItems:
      return {ErrorCategory::kRuntime,
              fmt::format("this function makes lists of at most {} items", kMaxGeneratedItems),
              span};
    case Fault::kDescribed: return {ErrorCategory::kRuntime, std::string(text), span};
    case Fault::kMalformedTemplate:
      return {ErrorCategory::kRuntime,
              fmt::format("the format {} does not fit its arguments", QuoteBriefly(text)), span};
    case Fault::kMalformedFormat: {
      const DateFormatProblem problem = FindDateFormatProblem(text).value_or(DateFormatProblem{});
      return {ErrorCategory::kRuntime, problem.message, span, problem.hint};
    }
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
