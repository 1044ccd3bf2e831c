#include "engine/types/calendar.h"

#include <algorithm>

#include "absl/time/civil_time.h"
#include "fmt/core.h"

#include "engine/base/text.h"

namespace qe {
namespace {

constexpr absl::CivilDay kEpoch(1970, 1, 1);

// Reads fixed-width fields. After a mismatch it reads zeros, and ok() is false.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(text) {}

  bool ok() const { return ok_; }
  std::string_view rest() const { return rest_; }
  bool AtEnd() const { return rest_.empty(); }
  bool AtDigit() const { return !AtEnd() && IsDigit(rest_[0]); }
  void Require(bool condition) { ok_ = ok_ && condition; }

  bool Accept(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool Accept(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  int Number(int digits, int min, int max) {
    int value = 0;
    for (; digits > 0 && AtDigit(); --digits, rest_.remove_prefix(1)) {
      value = value * 10 + (rest_[0] - '0');
    }
    Require(digits == 0 && value >= min && value <= max);
    return value;
  }

 private:
  std::string_view rest_;
  bool ok_ = true;
};

int64_t ReadDate(FieldReader& reader) {
  const int year = reader.Number(4, 1, 9999);
  reader.Require(reader.Accept('-'));
  const int month = reader.Number(2, 1, 12);
  reader.Require(reader.Accept('-'));
  const int day = reader.Number(2, 1, 31);
  if (!reader.ok()) return 0;
  const absl::CivilDay date(year, month, day);
  reader.Require(date.day() == day);  // February 30 would roll over.
  return date - kEpoch;
}

// In nanoseconds.
int64_t ReadTimeOfDay(FieldReader& reader) {
  int64_t nanos = reader.Number(2, 0, 23) * kNanosPerHour;
  reader.Require(reader.Accept(':'));
  nanos += reader.Number(2, 0, 59) * kNanosPerMinute;
  if (!reader.Accept(':')) return nanos;
  nanos += reader.Number(2, 0, 59) * kNanosPerSecond;
  if (!reader.Accept('.')) return nanos;
  reader.Require(reader.AtDigit());
  for (int64_t weight = kNanosPerSecond / 10; reader.AtDigit(); weight /= 10)
    nanos += reader.Number(1, 0, 9) * weight;
  return nanos;
}

int64_t ReadUtcOffset(FieldReader& reader) {
  if (reader.Accept('Z')) return 0;
  reader.Accept(' ');
  if (reader.Accept("UTC")) return 0;
  const bool west = reader.Accept('-');
  reader.Require(west || reader.Accept('+'));
  int64_t micros = reader.Number(2, 0, 23) * kMicrosPerHour;
  if (reader.Accept(':') || reader.AtDigit()) micros += reader.Number(2, 0, 59) * kMicrosPerMinute;
  if (reader.Accept(':')) micros += reader.Number(2, 0, 59) * kMicrosPerSecond;
  // Go prints a time in UTC with both its offset and its zone's name.
  if (micros == 0) reader.Accept(" UTC");
  return west ? -micros : micros;
}

// The microseconds in UTC, unless the text named a zone or they lie outside the calendar.
std::optional<int64_t> MicrosInUtc(const std::optional<WrittenTime>& time) {
  if (!time || !time->zone_name.empty()) return std::nullopt;
  const int64_t micros = time->micros - time->offset_micros.value_or(0);
  return kTimestampRange.Contains(micros) ? std::optional(micros) : std::nullopt;
}

}  // namespace

int64_t AddMonths(int64_t date, int32_t months) {
  if (months == 0) return date;
  const absl::CivilDay day = kEpoch + date;
  const absl::CivilMonth month = absl::CivilMonth(day) + months;
  return std::min(absl::CivilDay(month) + (day.day() - 1), absl::CivilDay(month + 1) - 1) - kEpoch;
}

std::optional<WrittenTime> ParseWrittenTime(std::string_view text) {
  FieldReader reader(text);
  WrittenTime time{ReadDate(reader) * kMicrosPerDay};
  if (reader.Accept('T') || reader.Accept(' ')) {
    const int64_t nanos = ReadTimeOfDay(reader);
    time.micros += nanos / kNanosPerMicro;
    time.nanos = static_cast<int>(nanos % kNanosPerMicro);
    const std::string_view rest = reader.rest();
    if (rest.size() > 1 && rest[0] == ' ' && IsNameStart(rest[1]) && rest != " UTC") {
      time.zone_name = rest.substr(1);
      reader.Accept(rest);
    } else if (!rest.empty()) {
      time.offset_micros = ReadUtcOffset(reader);
    }
  }
  if (!reader.ok() || !reader.AtEnd()) return std::nullopt;
  return time;
}

std::optional<int64_t> ParseDate(std::string_view text) {
  FieldReader reader(text);
  const int64_t date = ReadDate(reader);
  if (!reader.ok() || !reader.AtEnd()) return std::nullopt;
  return date;
}

std::optional<int64_t> ParseTimestamp(std::string_view text) {
  const std::optional<WrittenTime> time = ParseWrittenTime(text);
  return time && time->nanos == 0 ? MicrosInUtc(time) : std::nullopt;
}

bool HasNanoseconds(std::string_view text) {
  const std::optional<WrittenTime> time = ParseWrittenTime(text);
  return MicrosInUtc(time) && time->nanos != 0;
}

std::optional<int64_t> ParseDayOfTimestamp(std::string_view text) {
  const std::optional<int64_t> timestamp = MicrosInUtc(ParseWrittenTime(text));
  return timestamp ? std::optional(DayOf(*timestamp)) : std::nullopt;
}

std::optional<int64_t> ParseTimeOfDay(std::string_view text) {
  FieldReader reader(text);
  const int64_t nanos = ReadTimeOfDay(reader);
  if (!reader.ok() || !reader.AtEnd()) return std::nullopt;
  return nanos;
}

std::string FormatDate(int64_t date) {
  const absl::CivilDay day = kEpoch + date;
  return fmt::format("{:04}-{:02}-{:02}", day.year(), day.month(), day.day());
}

std::string FormatTimeOfDay(int64_t nanos) {
  std::string text = fmt::format("{:02}:{:02}:{:02}", nanos / kNanosPerHour,
                                 nanos / kNanosPerMinute % 60, nanos / kNanosPerSecond % 60);
  if (nanos % kNanosPerSecond == 0) return text;
  text += fmt::format(".{:09}", nanos % kNanosPerSecond);
  while (text.ends_with("000")) text.resize(text.size() - 3);
  return text;
}

std::string FormatTimestamp(int64_t timestamp, int nanos) {
  return FormatDate(DayOf(timestamp)) + 'T' +
         FormatTimeOfDay(FloorRemainder(timestamp, kMicrosPerDay) * kNanosPerMicro + nanos);
}

}  // namespace qe
