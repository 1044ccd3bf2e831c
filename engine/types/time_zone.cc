#include "engine/types/time_zone.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/calendar.h"

namespace qe {
namespace {

int64_t WholeSeconds(Int128 nanos) {
  return static_cast<int64_t>(FloorDivide<Int128>(nanos, kNanosPerSecond));
}

absl::TimeZone::TimeInfo LookUp(const absl::TimeZone& rules, Int128 local_time) {
  return rules.At(absl::CivilSecond(1970) + WholeSeconds(local_time));
}

Int128 WithFraction(absl::Time second, Int128 of) {
  return Int128{absl::ToUnixSeconds(second)} * kNanosPerSecond +
         FloorRemainder<Int128>(of, kNanosPerSecond);
}

// Abseil also takes paths, "localtime" and other ways to reach beyond the database. Its own names
// all start with a capital.
bool MayNameZone(std::string_view name) {
  return !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && !name.starts_with("Fixed/") &&
         std::ranges::all_of(name, [](char c) {
           return (IsNamePart(c) && (c & 0x80) == 0) || c == '/' || c == '-' || c == '+';
         });
}

// People type europe/berlin and america/new_york too.
std::string WithCapitalizedWords(std::string_view name) {
  std::string capitalized = Lowercase(name);
  for (size_t i = 0; i < name.size(); ++i) {
    if (i == 0 || name[i - 1] == '/' || name[i - 1] == '_')
      capitalized[i] = Uppercase(name.substr(i, 1))[0];
  }
  return capitalized;
}

std::optional<TimeZone> LoadZone(std::string_view name) {
  if (EqualsIgnoringCase(name, "UTC") || name == "Z") return TimeZone("UTC", absl::UTCTimeZone());
  if (name.starts_with('+') || name.starts_with('-')) {
    const std::optional<WrittenTime> time =
        ParseWrittenTime("1970-01-01T00:00" + std::string(name));
    if (!time) return std::nullopt;
    const auto seconds = static_cast<int>(*time->offset_micros / kMicrosPerSecond);
    return TimeZone(FormatUtcOffset(seconds), absl::FixedTimeZone(seconds));
  }
  for (const std::string& spelling :
       {std::string(name), WithCapitalizedWords(name), Uppercase(name)}) {
    absl::TimeZone rules;
    if (MayNameZone(spelling) && absl::LoadTimeZone(spelling, &rules))
      return TimeZone(spelling, rules);
  }
  return std::nullopt;
}

}  // namespace

int TimeZone::OffsetAt(Int128 instant) const {
  return rules_.At(absl::FromUnixSeconds(WholeSeconds(instant))).offset;
}

std::string TimeZone::AbbreviationAt(Int128 instant) const {
  return rules_.At(absl::FromUnixSeconds(WholeSeconds(instant))).zone_abbr;
}

Int128 TimeZone::LocalTimeOf(Int128 instant) const {
  return instant + Int128{OffsetAt(instant)} * kNanosPerSecond;
}

Int128 TimeZone::InstantOf(Int128 local_time) const {
  const absl::TimeZone::TimeInfo found = LookUp(rules_, local_time);
  return WithFraction(found.kind == found.REPEATED ? found.post : found.pre, local_time);
}

Int128 TimeZone::FirstInstantFrom(Int128 local_time) const {
  const absl::TimeZone::TimeInfo found = LookUp(rules_, local_time);
  return found.kind == found.SKIPPED ? WithFraction(found.trans, 0)
                                     : WithFraction(found.pre, local_time);
}

const TimeZone* FindTimeZone(std::string_view name) {
  // The zones are never destroyed, since types point at them.
  static std::mutex mutex;
  static auto& zones = *new std::map<std::string, TimeZone, std::less<>>;
  const std::scoped_lock lock(mutex);
  if (const auto known = zones.find(name); known != zones.end()) return &known->second;
  const std::optional<TimeZone> zone = LoadZone(name);
  return zone ? &zones.try_emplace(zone->name(), *zone).first->second : nullptr;
}

const TimeZone& TimeZoneNamed(std::string_view name, Span span) {
  if (const TimeZone* zone = FindTimeZone(name)) return *zone;
  throw Error(ErrorCategory::kBind, "unknown time zone " + QuoteBriefly(name), span,
              "a zone is written like 'Europe/Berlin', 'UTC' or '+05:30'");
}

const TimeZone& ZoneOf(DataType type) {
  static const TimeZone& utc = *FindTimeZone("UTC");
  return type.zone() != nullptr ? *type.zone() : utc;
}

std::string FormatUtcOffset(int seconds) {
  const int size = std::abs(seconds);
  const std::string text =
      fmt::format("{}{:02}:{:02}", seconds < 0 ? '-' : '+', size / 3600, size / 60 % 60);
  return size % 60 == 0 ? text : fmt::format("{}:{:02}", text, size % 60);
}

}  // namespace qe
