#include "engine/types/metric_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "fmt/core.h"
#include "utf8proc.h"

#include "engine/base/text.h"
#include "engine/types/calendar.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

struct DurationUnit {
  std::string_view name;
  int64_t millis;
};
constexpr int64_t kDay = 86'400'000;
constexpr std::array<DurationUnit, 7> kDurationUnits = {{{"y", 365 * kDay},
                                                         {"w", 7 * kDay},
                                                         {"d", kDay},
                                                         {"h", 3'600'000},
                                                         {"m", 60'000},
                                                         {"s", 1000},
                                                         {"ms", 1}}};

constexpr std::string_view kEscapeLetters = "abfnrtv\\";
constexpr std::string_view kEscaped = "\a\b\f\n\r\t\v\\";

// Appends what the escape at the start of `text`, past its backslash, stands for. Returns its
// length, or 0 if it is malformed.
size_t ReadEscape(std::string_view text, char quote, std::string& out) {
  if (text.empty()) return 0;
  const char letter = text[0];
  if (const size_t index = kEscapeLetters.find(letter);
      index != std::string_view::npos || letter == quote) {
    out += letter == quote ? quote : kEscaped[index];
    return 1;
  }
  const bool is_octal = IsDigit(letter);
  const size_t length = is_octal || letter == 'x' ? 3 : letter == 'u' ? 5 : letter == 'U' ? 9 : 0;
  uint32_t code = 0;
  if (length == 0 || text.size() < length ||
      std::from_chars(text.data() + (is_octal ? 0 : 1), text.data() + length, code,
                      is_octal ? 8 : 16)
              .ptr != text.data() + length) {
    return 0;
  }
  if (length == 3) {
    out += static_cast<char>(code);
    return code <= UINT8_MAX ? length : 0;
  }
  if (!utf8proc_codepoint_valid(static_cast<int32_t>(code))) return 0;
  std::array<utf8proc_uint8_t, 4> bytes{};
  out.append(bytes.begin(),
             bytes.begin() + utf8proc_encode_char(static_cast<int32_t>(code), bytes.data()));
  return length;
}

bool IsPlain(std::string_view name, bool allows_colons) {
  return !name.empty() && !IsDigit(name[0]) && std::ranges::all_of(name, [&](char c) {
    return (IsNamePart(c) && (c & 0x80) == 0) || (allows_colons && c == ':');
  });
}

}  // namespace

std::optional<int64_t> MillisOf(double seconds) {
  const double millis = std::round(seconds * 1000);
  if (!(std::abs(millis) <= kMaxMillis)) return std::nullopt;
  return static_cast<int64_t>(millis);
}

std::optional<int64_t> ParseDuration(std::string_view text) {
  Int128 total = 0;
  const auto* unit = kDurationUnits.begin();
  do {
    uint64_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    text.remove_prefix(end - text.data());
    const std::string_view name(text.begin(), std::ranges::find_if(text, IsDigit));
    unit = std::ranges::find(unit, kDurationUnits.end(), name, &DurationUnit::name);
    if (error != std::errc() || unit == kDurationUnits.end()) return std::nullopt;
    total += Int128{count} * unit++->millis;
    text.remove_prefix(name.size());
  } while (!text.empty());
  return total <= kMaxMillis ? std::optional(static_cast<int64_t>(total)) : std::nullopt;
}

std::optional<int64_t> ParseDurationOrSeconds(std::string_view text) {
  const std::optional<double> seconds = ParseDouble(text);
  return seconds ? MillisOf(*seconds) : ParseDuration(text);
}

std::optional<int64_t> ParseInstant(std::string_view text) {
  if (const std::optional<double> seconds = ParseDouble(text)) return MillisOf(*seconds);
  // RFC 3339 allows any number of digits, and a TIMESTAMP only six.
  std::string cut(text);
  if (const size_t point = cut.find('.'); point != std::string::npos) {
    const size_t end = std::min(cut.find_first_not_of("0123456789", point + 1), cut.size());
    if (end > point + 4) cut.erase(point + 4, end - point - 4);
  }
  const std::optional<int64_t> micros = ParseTimestamp(cut);
  return micros ? std::optional(*micros / 1000) : std::nullopt;
}

std::string FormatDuration(int64_t millis) {
  if (millis == 0) return "0s";
  std::string text = millis < 0 ? "-" : "";
  millis = std::abs(millis);
  for (const auto& [name, length] : kDurationUnits) {
    // 90d reads better than 12w6d.
    if (millis < length || (length > kDay && millis % length != 0)) continue;
    text += fmt::format("{}{}", millis / length, name);
    millis %= length;
  }
  return text;
}

std::string FormatSeconds(int64_t millis) {
  if (millis % 1000 == 0) return std::to_string(millis / 1000);
  return fmt::format("{}{}.{:03}", millis < 0 ? "-" : "", std::abs(millis / 1000),
                     std::abs(millis % 1000));
}

char* WriteSample(double value, char* out) {
  if (!std::isfinite(value)) {
    const std::string_view word = std::isnan(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
    return std::ranges::copy(word, out).out;
  }
  const double magnitude = std::abs(value);
  if (magnitude >= 0x1p53 && magnitude < 1e21)
    return std::ranges::copy(FormatPlain(value), out).out;
  const bool has_exponent = magnitude != 0 && (magnitude < 1e-6 || magnitude >= 1e21);
  return std::to_chars(out, out + kMaxSampleChars, value,
                       has_exponent ? std::chars_format::scientific : std::chars_format::fixed)
      .ptr;
}

std::string FormatSample(double value) {
  std::array<char, kMaxSampleChars> text{};
  return {text.data(), WriteSample(value, text.data())};
}

std::string FormatPlain(double value) {
  if (!std::isfinite(value)) return FormatSample(value);
  std::array<char, 400> buffer{};
  const bool is_large = std::abs(value) >= 0x1p53;
  std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value,
                                                is_large ? std::chars_format::scientific
                                                         : std::chars_format::fixed)
                                      .ptr);
  if (!is_large) return text;
  // The fixed format would give a large number's exact digits, and not its shortest ones.
  const size_t exponent = std::stoul(text.substr(text.find('e') + 1));
  text.resize(text.find('e'));
  std::erase(text, '.');
  text.resize(exponent + (value < 0 ? 2 : 1), '0');
  return text;
}

std::string QuoteString(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  if (FindInvalidUtf8(escaped)) return '"' + Printable(escaped) + '"';
  // This is data too, as in the table `samples`, so it keeps the bidirectional controls that
  // Printable escapes. The other controls all lie below U+00C0, whose first byte is 0xC3.
  std::string quoted = "\"";
  for (std::string_view rest = escaped; !rest.empty();) {
    const auto is_high = [](uint8_t byte) { return byte >= 0xC3; };
    const std::string_view low(rest.begin(), std::ranges::find_if(rest, is_high));
    const auto* const next = low.end() == rest.end()
                                 ? rest.end()
                                 : std::find_if_not(low.end() + 1, rest.end(), IsUtf8Continuation);
    quoted.append(Printable(low)).append(low.end(), next);
    rest = {next, rest.end()};
  }
  return quoted + '"';
}

Unquoted Unquote(std::string_view text) {
  const char quote = text[0];
  Unquoted result;
  for (size_t at = 1; at < text.size() && (quote == '`' || text[at] != '\n');) {
    const char c = text[at++];
    if (c == quote) return {std::move(result.text), at};
    if (c != '\\' || quote == '`') {
      result.text += c;
    } else if (const size_t length = ReadEscape(text.substr(at), quote, result.text); length > 0) {
      at += length;
    } else {
      return {"", at - 1, "malformed escape sequence"};
    }
  }
  return {"", 0, "unterminated quoted string"};
}

bool IsPlainLabelName(std::string_view name) { return IsPlain(name, false); }
bool IsPlainMetricName(std::string_view name) { return IsPlain(name, true); }

std::string FormatLabelName(std::string_view name) {
  return IsPlainLabelName(name) ? std::string(name) : QuoteString(name);
}

std::string FormatLabels(const Labels& labels) {
  const auto format = [](Label label) {
    return FormatLabelName(label.name) + '=' + QuoteString(label.value);
  };
  return '{' + Joined(labels.pairs(), ", ", format) + '}';
}

std::string FormatSeriesName(const Labels& labels) {
  const std::string name(labels.Get(kMetricName));
  if (!IsPlainMetricName(name)) return FormatLabels(labels);
  const Labels rest = labels.With(kMetricName, "");
  return rest.bytes().empty() ? name : name + FormatLabels(rest);
}

}  // namespace qe
