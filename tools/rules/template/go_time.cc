#include "tools/rules/template/go_time.h"

#include <algorithm>
#include <array>

#include "absl/time/time.h"
#include "fmt/core.h"

#include "engine/base/text.h"

namespace qe::alerting {
namespace {

struct LayoutField {
  std::string_view spelling;
  const char* format;  // For absl::FormatTime.
  bool is_unpadded = false;
};

// A spelling comes before any other that it starts with.
constexpr auto kLayoutFields = std::to_array<LayoutField>({
    {"January", "%B"},      {"Jan", "%b"},        {"Monday", "%A"},   {"Mon", "%a"},
    {"MST", "UTC"},         {"2006", "%E4Y"},     {"_2006", "_%E4Y"}, {"002", "%j"},
    {"01", "%m"},           {"02", "%d"},         {"03", "%I"},       {"04", "%M"},
    {"05", "%S"},           {"06", "%y"},         {"15", "%H"},       {"_2", "%e"},
    {"1", "%m", true},      {"2", "%d", true},    {"3", "%I", true},  {"4", "%M", true},
    {"5", "%S", true},      {"PM", "%p"},         {"pm", "%P"},       {"-07:00:00", "+00:00:00"},
    {"-070000", "+000000"}, {"-07:00", "+00:00"}, {"-0700", "+0000"}, {"-07", "+00"},
    {"Z07:00:00", "Z"},     {"Z070000", "Z"},     {"Z07:00", "Z"},    {"Z0700", "Z"},
    {"Z07", "Z"},
});

// The length of a field such as .000 or .999 at the start of `layout`, or 0.
size_t FractionLength(std::string_view layout) {
  if (layout.size() < 2 || (layout[0] != '.' && layout[0] != ',') ||
      (layout[1] != '0' && layout[1] != '9'))
    return 0;
  const size_t length = std::min(layout.find_first_not_of(layout[1], 1), layout.size());
  return length < layout.size() && IsDigit(layout[length]) ? 0 : length;
}

// `whole`.`fraction`, without the zeros at its end, or the point if nothing follows it.
std::string WithFraction(std::string whole, char point, std::string fraction) {
  fraction.erase(fraction.find_last_not_of('0') + 1);
  return fraction.empty() ? std::move(whole) : whole + point + fraction;
}

}  // namespace

std::string FormatGoTime(GoTime time, std::string_view layout) {
  constexpr int64_t kSecond = 1'000'000'000;
  std::string text;
  while (!layout.empty()) {
    const auto* field = std::ranges::find_if(
        kLayoutFields, [&](const LayoutField& one) { return layout.starts_with(one.spelling); });
    size_t length = FractionLength(layout);
    if (length > 0) {
      const std::string digits =
          fmt::format("{:09}", (time.nanos % kSecond + kSecond) % kSecond).substr(0, length - 1);
      text += layout[1] == '0' ? layout[0] + digits : WithFraction("", layout[0], digits);
    } else if (field != kLayoutFields.end()) {
      const std::string part =
          absl::FormatTime(field->format, absl::FromUnixNanos(time.nanos), absl::UTCTimeZone());
      text += field->is_unpadded && part[0] == '0' ? part.substr(1) : part;
      length = field->spelling.size();
    } else {
      text += layout[length++];
    }
    layout.remove_prefix(length);
  }
  return text;
}

std::string FormatGoDuration(GoDuration duration) {
  if (duration.nanos == 0) return "0s";
  const std::string sign = duration.nanos < 0 ? "-" : "";
  const uint64_t nanos =
      duration.nanos < 0 ? -static_cast<uint64_t>(duration.nanos) : duration.nanos;
  const auto scaled = [](uint64_t count, uint64_t unit, int digits) {
    return WithFraction(std::to_string(count / unit), '.',
                        fmt::format("{:0{}}", count % unit, digits));
  };
  constexpr uint64_t kMinute = 60'000'000'000;
  if (nanos < 1'000) return sign + std::to_string(nanos) + "ns";
  if (nanos < 1'000'000) return sign + scaled(nanos, 1'000, 3) + "µs";
  if (nanos < 1'000'000'000) return sign + scaled(nanos, 1'000'000, 6) + "ms";
  const uint64_t minutes = nanos / kMinute;
  return sign + (minutes >= 60 ? fmt::format("{}h", minutes / 60) : "") +
         (minutes > 0 ? fmt::format("{}m", minutes % 60) : "") +
         scaled(nanos % kMinute, 1'000'000'000, 9) + 's';
}

}  // namespace qe::alerting
