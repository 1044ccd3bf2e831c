// to_char, and to_timestamp with a format.
#include "engine/functions/date_codes.h"
#include "engine/functions/date_formats.h"
#include "engine/functions/registry.h"
#include "engine/functions/string_support.h"

namespace qe {
namespace {

Fault ToChar(const Call& call, StringRef& result, int64_t timestamp, StringRef format) {
  const std::optional<std::string> text = WriteTimestamp(timestamp, format.view());
  return text ? StoreText(call, result, *text) : Fault::kMalformedFormat;
}

Fault ToTimestamp(const Call& call, int64_t& result, StringRef text, StringRef format) {
  Int128 timestamp = 0;
  const Fault fault = ReadTimestamp(text.view(), format.view(), timestamp);
  if (fault == Fault::kNone) return StoreInRange(call, result, std::optional(timestamp));
  return FindDateFormatProblem(format.view()) ? Fault::kMalformedFormat : fault;
}

}  // namespace

std::vector<Function> DateFormatFunctions() {
  constexpr TypeKind kText = TypeKind::kVarchar;
  constexpr TypeKind kTime = TypeKind::kTimestamp;
  return {
      {"to_char", {kTime, kText}, kText, RoutineOf<ToChar>()},
      {"to_timestamp", {kText, kText}, kTime, RoutineOf<ToTimestamp>()},
  };
}

}  // namespace qe
