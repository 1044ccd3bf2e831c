// to_char, and to_timestamp with a format.
#include "engine/functions/date_codes.h"
#include "engine/functions/date_formats.h"
#include "engine/functions/generic.h"
#include "engine/functions/registry.h"
#include "engine/functions/string_support.h"
#include "engine/types/timestamps.h"

namespace qe {
namespace {

Fault ToChar(const Call& call, StringRef& result, int64_t timestamp, StringRef format) {
  const std::optional<std::string> text = WriteTimestamp(timestamp, format.view());
  return text ? StoreText(call, result, *text) : Fault::kMalformedFormat;
}

Fault AnyTimeToChar(const Call& call, Item& result, ItemSpan args) {
  const std::optional<std::string> text = WriteTimestamp(static_cast<int64_t>(args[0].integer()),
                                                         args[1].string(), call.types.arguments[0]);
  return text ? GiveBytes(call, result, *text) : Fault::kMalformedFormat;
}

Fault ToTimestamp(const Call& call, int64_t& result, StringRef text, StringRef format) {
  Int128 nanos = 0;
  const Fault fault = ReadNanos(text.view(), format.view(), nanos);
  if (fault == Fault::kNone)
    return StoreInRange(call, result, TimestampAt(nanos, call.types.result));
  return FindDateFormatProblem(format.view()) ? Fault::kMalformedFormat : fault;
}

}  // namespace

std::vector<Function> DateFormatFunctions() {
  constexpr TypeKind kText = TypeKind::kVarchar;
  constexpr TypeKind kTime = TypeKind::kTimestamp;
  return {
      {"to_char", {kTime, kText}, kText, RoutineOf<ToChar>()},
      {"to_timestamp", {kText, kText}, kTime, RoutineOf<ToTimestamp>()},
      {"to_timestamp_nanos", {kText, kText}, TypeKind::kTimestampNs, RoutineOf<ToTimestamp>()},
      Generic("to_char", {Shape::kClock, kVarchar}, kVarchar, AnyTimeToChar, MayFail),
  };
}

}  // namespace qe
