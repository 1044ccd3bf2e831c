// Prometheus's spellings of times, durations, sample values, strings and label sets. Times and
// durations count milliseconds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/types/labels.h"

namespace qe {

// No time or duration is further from zero, so that sums of them cannot overflow. It is some
// 30,000 years.
inline constexpr int64_t kMaxMillis = 1'000'000'000'000'000;

inline double SecondsOf(int64_t millis) { return static_cast<double>(millis) / 1000; }
// Rounds to whole milliseconds. Empty for NaN, or beyond kMaxMillis.
std::optional<int64_t> MillisOf(double seconds);

// "1h30m": whole numbers with the units y, w, d, h, m, s and ms, in that order.
std::optional<int64_t> ParseDuration(std::string_view text);
// The same, or a number of seconds.
std::optional<int64_t> ParseDurationOrSeconds(std::string_view text);
// Unix seconds, or RFC 3339.
std::optional<int64_t> ParseInstant(std::string_view text);

std::string FormatDuration(int64_t millis);
// "15" or "1.500".
std::string FormatSeconds(int64_t millis);

// The shortest digits that read back, without an exponent; or NaN, +Inf or -Inf.
std::string FormatPlain(double value);
// The same, but with an exponent below 1e-6 and from 1e21.
std::string FormatSample(double value);
inline constexpr size_t kMaxSampleChars = 32;
// Returns the end of what it wrote.
char* WriteSample(double value, char* out);

// Puts `text` in double quotes, with backslash escapes for control characters and invalid bytes.
std::string QuoteString(std::string_view text);

struct Unquoted {
  std::string text;
  size_t length = 0;         // Of the literal, or up to the problem.
  std::string_view problem;  // Empty if it is well formed.
};
// The string literal that `text` starts with: in " or ' with Go's escapes, or raw in `.
Unquoted Unquote(std::string_view text);

// Whether the name needs no quotes. Only a metric's may hold colons.
bool IsPlainLabelName(std::string_view name);
bool IsPlainMetricName(std::string_view name);
std::string FormatLabelName(std::string_view name);

// {__name__="up", job="api"}, as in error messages.
std::string FormatLabels(const Labels& labels);
// up{job="api"}
std::string FormatSeriesName(const Labels& labels);

}  // namespace qe
